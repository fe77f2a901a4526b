"""Writing a study's report, manuscript, figures and tables to a folder."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from analysis.report.contents import Contents, contents_of
from analysis.report.drawing import write_figures
from analysis.report.flow import Flow
from analysis.report.manuscript import exclusion_sentences, results_sections
from analysis.report.methods import methods
from analysis.report.page import page_context
from analysis.report.references import cited_in
from analysis.report.word import word_file
from analysis.stats.defaults import MIN_WORDS
from analysis.stats.effects import Controls
from analysis.stats.findings import findings, not_computed
from analysis.stats.naming import labelled
from analysis.stats.results import FILES
from predictor.sense.files.safe_csv import save_table
from predictor.sense.files.writing import write_whole
from predictor.sense.progress import Progress, silent
from sense_study.survey.models import Study

WARNING = "SIMULATED DATA: these findings say nothing about real people."
_TABLES = [
    *FILES,
    *(f"effects_{name}" for name in Controls._fields),
    *(f"{name}_without_exclusions" for name in ("effects", "correlations")),
]


@dataclass(frozen=True)
class Report:
    flow: Flow
    findings: list[str]
    gaps: list[str]
    body: SafeString
    """The report's HTML without the page around it, for the admin to show."""
    files: list[Path]
    variables: list[str]


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Lexicons and figures make millions of objects, and searching them takes a tenth longer."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_collecting_seldom()
def write_report(
    study: Study,
    folder: Path,
    simulated: bool = False,
    min_words: int = MIN_WORDS,
    progress: Progress = silent,
    predictors: Sequence[str] = (),
) -> Report:
    """Write `report.html`, which needs no other file, `manuscript.docx`, the CSVs and `figures/`.

    Without `predictors`, the analysis is the planned one.
    """
    contents = contents_of(study, simulated, min_words, predictors, progress)
    images, files = write_figures(contents.results, folder / "figures", simulated, progress)
    files += _write_tables(contents, folder)

    manuscript = {"Method": methods(contents), "Results": results_sections(contents)}
    references = cited_in(" ".join(text for s in manuscript["Method"] for text in s.paragraphs))
    files.append(folder / "manuscript.docx")
    write_whole(files[-1], word_file(study.title, WARNING * simulated, manuscript, references))

    sentences, gaps = _findings(contents), not_computed(contents.results)
    context: dict[str, Any] = page_context(contents, images) | {
        "made": timezone.now(),
        "findings": sentences,
        "gaps": gaps,
        "manuscript": manuscript,
        "references": references,
    }
    body = render_to_string("report/body.html", context)
    files.append(folder / "report.html")
    write_whole(files[-1], render_to_string("report/page.html", context | {"body": body}))
    return Report(contents.flow, sentences, gaps, body, files, context["variables"])


def _findings(contents: Contents) -> list[str]:
    planned = contents.plan.confirmatory if contents.plan.exists else None
    standing = [" ".join(contents.standing)] if contents.flow.included > 1 else []
    return [*standing, *findings(contents.results, planned), *exclusion_sentences(contents)]


def _write_tables(contents: Contents, folder: Path) -> list[Path]:
    tables = contents.tables()
    for name in set(_TABLES) - set(tables):  # an earlier report's would pass for this one's
        (folder / f"{name}.csv").unlink(missing_ok=True)
    for name, table in tables.items():
        save_table(folder / f"{name}.csv", labelled(table, contents.simulated))
    return [folder / f"{name}.csv" for name in reversed(tables)]
