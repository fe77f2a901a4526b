"""Power for stored studies, and into files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.people.reading import load_responses, study_design
from analysis.stats.power.calibration import effect_from
from analysis.stats.power.plan import Plan
from analysis.stats.simulation import Effect
from predictor.sense.errors import SenseError
from predictor.sense.files.safe_csv import save_table
from predictor.sense.modalities import label, modality_named
from predictor.sense.progress import Progress, silent
from predictor.sense.selection.size import PAPER_EFFECT
from sense_study.survey.models import Study


def planned_effect(study: Study | None) -> Effect:
    if study and study.expected_effect is not None:
        return Effect(study.expected_effect, source="as expected in the plan")
    return Effect(PAPER_EFFECT, source="the SENSE study’s mean")


def chosen_effect(
    target: Study | None,
    earlier: Study | None,
    r: float | None,
    modality: str = "",
    predictors: Sequence[str] = (),
    progress: Progress = silent,
    **sds: float | None,
) -> Effect:
    """The earlier study's, or else `r`, or else the target's plan's. `sds` override any of them."""
    if modality and not earlier:
        raise SenseError("A modality picks an effect from an earlier study, so name one.", "study")
    if earlier:
        effect = _effect_of(earlier, modality, predictors, progress)
    else:
        effect = planned_effect(target) if r is None else Effect(r)
    return replace(effect, **{name: sd for name, sd in sds.items() if sd is not None})  # type: ignore[arg-type]


def chosen_plan(
    target: Study | None, earlier: Study | None, predictors: Sequence[str], **shape: Any
) -> Plan:
    """For the target's own questions, or else this shape, by default in the earlier one's task."""
    if not target:
        if predictors and not earlier:
            raise SenseError("A predictor is a variable of a study, so name one.", "design")
        return Plan.given(
            **shape | {"task": shape.get("task") or (earlier and earlier.stimuli.task_name)}
        )
    people, pages = shape.pop("participants", None), shape.pop("per_participant", None)
    if fixed := [name for name, value in shape.items() if value]:
        raise SenseError(f"{target.slug} has its own questions, so leave out their shape.", *fixed)
    designed_for = target.stimuli.provenance.get("planned", {}).get("people")
    return Plan.of(
        study_design(target),
        target.questions_per_participant if pages is None else pages,
        people or [*Plan.participants, *filter(None, [target.quota, designed_for])],
        predictors or target.predictors,
    )


def _effect_of(
    study: Study, modality: str, predictors: Sequence[str], progress: Progress
) -> Effect:
    responses, source = load_responses(study, progress=progress), study.slug
    if not len(responses):
        raise SenseError(f"Nobody has finished {study.slug} yet, so it has no effect to plan with.")
    if modality:
        modality = modality_named(modality, responses.design["modality"], "That study")
        source = f"{label(modality).lower()} in {study.slug}"
    predictor = next(iter(predictors or study.predictors), "")
    return effect_from(responses, source, predictor=predictor, dimension=modality)


def save_power(table: pd.DataFrame, plan: Plan, folder: Path) -> list[str]:
    """Write the table and the plot, and return the files' names."""
    from analysis.stats.power.figure import power_figure
    from predictor.sense.plotting import save_figure

    save_table(folder / "power.csv", table.round(3))
    save_figure(power_figure(table, plan), folder / "power")
    return ["power.csv", "power.svg", "power.pdf"]
