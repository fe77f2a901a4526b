"""Power, from a stored study's effect and into files."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from analysis.people.reading import load_responses
from analysis.stats.power.calibration import effect_from
from analysis.stats.power.plan import Plan
from analysis.stats.power.simulation import Effect
from analysis.stats.power.summary import power_figure
from analysis.stats.rates import selection_rates
from predictor.sense.errors import SenseError
from predictor.sense.files.tables import save_table
from predictor.sense.modalities import label, modality_named
from predictor.sense.plotting import save_figure
from predictor.sense.progress import Progress, silent
from sense_study.survey.models import Study


def chosen_effect(
    study: Study | None,
    modality: str,
    r: float,
    word_sd: float | None,
    progress: Progress = silent,
) -> Effect:
    """The study's effect if there is a study, or else `r`. A `word_sd` overrides either's."""
    effect = _effect_of(study, modality, progress) if study else Effect(r)
    return effect if word_sd is None else replace(effect, word_sd=word_sd)


def _effect_of(study: Study, modality: str, progress: Progress) -> Effect:
    responses = load_responses(study, progress=progress)
    if not len(responses):
        raise SenseError(f"Nobody has finished {study.slug} yet, so it has no effect to plan with.")
    rates, source = selection_rates(responses), study.slug
    if modality:
        name = modality_named(modality, rates["modality"], "That study")
        rates, source = rates[rates["modality"] == name], f"{label(name).lower()} in {study.slug}"
    return effect_from(rates, source)


def save_power(table: pd.DataFrame, plan: Plan, folder: Path) -> list[str]:
    """Write the table and the plot, and return the files' names."""
    save_table(folder / "power.csv", table.round(3))
    save_figure(power_figure(table, plan), folder / "power")
    return ["power.csv", "power.svg", "power.pdf"]
