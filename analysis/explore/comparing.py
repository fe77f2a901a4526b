"""Models compared on a stored study, and the files that hold the result."""

from collections.abc import Sequence
from pathlib import Path

from analysis.explore.teachers import words_language
from analysis.people.reading import load_responses
from analysis.stats.comparison.scores import Comparison, compare_models
from analysis.stats.comparison.summary import comparison_figure
from analysis.stats.figures import mark_simulated
from analysis.stats.naming import labelled
from predictor.sense.errors import SenseError
from predictor.sense.files.safe_csv import save_table
from predictor.sense.plotting import save_figure
from predictor.sense.progress import Progress, silent
from sense_study.survey.models import Study

WARNING = "Simulated data. These people were made to follow the study's own design."


def compare_study(
    study: Study, models: Sequence[str], simulated: bool = False, progress: Progress = silent
) -> Comparison:
    responses = load_responses(study, simulated, progress)
    if len(responses) < 2:
        who = "simulated people" if simulated else "people who finished"
        raise SenseError(
            f"Comparing models takes two {who}, and {study.slug} has {len(responses)}."
        )
    return compare_models(responses, models, progress, words_language(study))


def save_comparison(comparison: Comparison, folder: Path, simulated: bool = False) -> list[str]:
    """Write the tables and the figure, and return the files' names."""
    tables = {
        "models.csv": comparison.models,
        "differences.csv": comparison.differences,
        "modalities.csv": comparison.modalities,
    }
    for name, table in tables.items():
        save_table(folder / name, labelled(table, simulated))
    figure = comparison_figure(comparison)
    if simulated:
        mark_simulated(figure)
    save_figure(figure, folder / "comparison")
    return [*tables, "comparison.svg", "comparison.pdf"]
