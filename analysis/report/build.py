"""Writing a study's report, figures and tables to a folder."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.text import slugify
from matplotlib.figure import Figure

from analysis.report.flow import Flow, read_study
from analysis.report.methods import methods
from analysis.report.references import cited_in
from analysis.stats import figures
from analysis.stats.correlation import correlations
from analysis.stats.defaults import MIN_WORDS
from analysis.stats.findings import exclusion_findings, findings, linked, not_computed
from analysis.stats.rates import selection_rates
from analysis.stats.results import Results, analyze_responses
from analysis.stats.targets import target_rates
from predictor.sense.files.tables import save_table
from predictor.sense.files.writing import write_whole
from predictor.sense.plotting import data_uri, save_figure
from predictor.sense.progress import Progress, silent
from predictor.sense.questions.design import is_target
from predictor.stimuli import ngram_table
from sense_study.survey.models import Study

TABLE_2_MARGIN = 0.10
"""The paper's Table 2 lists n-grams whose P_H is this far above the mean rate."""


@dataclass(frozen=True)
class Report:
    flow: Flow
    findings: list[str]
    gaps: list[str]
    body: SafeString
    """The report's HTML without the page around it, for the admin to show."""
    files: list[Path]


def write_report(
    study: Study,
    folder: Path,
    simulated: bool = False,
    min_words: int = MIN_WORDS,
    progress: Progress = silent,
) -> Report:
    """Write `report.html`, which needs no other file, the CSV tables and `figures/`."""
    flow, included, finishers = read_study(study, simulated, progress)
    progress("Computing the statistics", 0, 1)
    results = analyze_responses(included, ngram_table(study.stimuli), min_words)
    all_rates = selection_rates(finishers)
    unexcluded = correlations(all_rates) if flow.excluded else results.correlations
    sentences = findings(results)
    if flow.excluded and len(included) > 1:
        sentences += exclusion_findings(results.correlations, unexcluded)

    images, files = _write_figures(results, folder / "figures", simulated, progress)
    tables = results.tables()
    tables["correlations_without_exclusions"] = unexcluded.drop(
        columns=["reliability", "ceiling"], errors="ignore"
    )
    for name, table in tables.items():
        files.append(folder / f"{name}.csv")
        save_table(files[-1], table.assign(data="simulated") if simulated else table)

    context = {
        "study": study,
        "simulated": simulated,
        "made": timezone.now(),
        "flow": flow,
        "findings": sentences,
        "gaps": (gaps := not_computed(results)),
        "results": results,
        "images": images,
        "modalities": _modalities(results, unexcluded, images),
        "targets": _rows(results.targets),
        "forms": _rows(results.forms),
        "unexcluded_targets": _rows(target_rates(all_rates))[-1],
        "table_2": _rows(results.sublexical[results.sublexical["above_mean"] > TABLE_2_MARGIN]),
        "methods": (paragraphs := methods(study, flow, results, simulated)),
        "references": cited_in(" ".join(paragraphs.values())),
    }
    body = render_to_string("report/body.html", context)
    files.append(folder / "report.html")
    write_whole(files[-1], render_to_string("report/page.html", context | {"body": body}))
    return Report(flow, sentences, gaps, body, files)


def _write_figures(
    results: Results, folder: Path, simulated: bool, progress: Progress
) -> tuple[dict[str, str], list[Path]]:
    """Each figure as an image address under its name, and the files written."""
    rates, ngrams = results.rates, results.sublexical
    wanted: dict[str, Callable[[], Figure] | None] = dict.fromkeys(["correlations", "targets"])
    if results.correlations["r"].notna().any():
        wanted["correlations"] = partial(figures.correlation_figure, results.correlations)
    if results.targets["rate"].notna().any():
        wanted["targets"] = partial(figures.target_figure, results.targets)
    if results.forms["effect"].notna().any():
        wanted["forms"] = partial(figures.form_figure, results.forms)
    answered = set(rates.dropna(subset="rate")["modality"])
    rated = set(results.sublexical_correlations.dropna(subset="r")["modality"])
    for modality, name in _file_names(results).items():
        words = partial(figures.word_figure, rates, modality)
        wanted[f"words_{name}"] = words if modality in answered else None
        letters = partial(figures.ngram_figure, ngrams, modality)
        wanted[f"ngrams_{name}"] = letters if modality in rated else None

    images, files = {}, []
    for done, (name, draw) in enumerate(wanted.items()):
        progress("Drawing the figures", done, len(wanted))
        paths = [folder / f"{name}.svg", folder / f"{name}.pdf"]
        if draw is None:
            for path in paths:  # an earlier report's figure would pass for this one's
                path.unlink(missing_ok=True)
            continue
        figure = draw()
        if simulated:
            figures.mark_simulated(figure)
        images[name] = data_uri(save_figure(figure, folder / name))
        files += paths
    return images, files


def _file_names(results: Results) -> dict[str, str]:
    """A safe and distinct name for each modality, which a user may have called anything."""
    names: dict[str, str] = {}
    for number, modality in enumerate(results.correlations["modality"], 1):
        name = slugify(modality)[:50]
        names[modality] = name if name and name not in names.values() else f"{name}.{number}"
    return names


def _modalities(
    results: Results, unexcluded: pd.DataFrame, images: dict[str, str]
) -> list[dict[str, Any]]:
    """All that the report shows of each modality, the strongest correlation first."""
    names, claimed = _file_names(results), set(linked(results.correlations)["modality"])
    rows = _rows(results.correlations.sort_values("r", ascending=False, kind="stable"))
    for row in rows:
        modality = row["modality"]
        words = _rows(results.rates, modality)
        row |= {
            "claimed": modality in claimed,
            "words": words,
            "top_target": max(
                filter(is_target, words), key=lambda word: word["rating"], default=None
            ),
            "unexcluded": _rows(unexcluded, modality)[0],
            "sublexical": _rows(results.sublexical_correlations, modality)[0],
            "ngrams": _rows(results.sublexical, modality),
            "word_image": images.get(f"words_{names[modality]}"),
            "ngram_image": images.get(f"ngrams_{names[modality]}"),
        }
    return rows


def _rows(table: pd.DataFrame, modality: str | None = None) -> list[dict[str, Any]]:
    return (table if modality is None else table[table["modality"] == modality]).to_dict("records")
