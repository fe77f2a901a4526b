"""Which figures a report has, and their files."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from django.utils.text import slugify
from matplotlib.figure import Figure

from analysis.stats import figures
from analysis.stats.findings.claims import tested_effects
from analysis.stats.results import Results
from predictor.sense.inlining import data_uri
from predictor.sense.plotting import save_figure
from predictor.sense.progress import Progress


def write_figures(
    results: Results, folder: Path, simulated: bool, progress: Progress
) -> tuple[dict[str, str], list[Path]]:
    """Each figure as an image address under its name, and the files written."""

    def write(name: str, draw: Callable[[], Figure]) -> str:
        figure = draw()
        if simulated:
            figures.mark_simulated(figure)
        return data_uri(save_figure(figure, folder / name))

    images, files, drawing, aside = {}, [], {}, ThreadPoolExecutor(1)
    try:
        for name, applies, draw in _wanted(results):
            paths = [folder / f"{name}.svg", folder / f"{name}.pdf"]
            if applies:
                drawing[name] = aside.submit(write, name, draw)
                files += paths
            else:  # an earlier report's would pass for this one's
                for path in paths:
                    path.unlink(missing_ok=True)
        # A fit leaves Python free to draw.
        progress("Fitting the controls", 0, 1)
        results.controls.tables()
        for done, (name, image) in enumerate(drawing.items()):
            progress("Drawing the figures", done, len(drawing))
            images[name] = image.result()
    finally:
        aside.shutdown(cancel_futures=True)
    return images, files


def file_names(results: Results) -> dict[str, str]:
    """A safe and distinct name for each dimension, which a user may have called anything."""
    names: dict[str, str] = {}
    for number, dimension in enumerate(results.reliability["dimension"], 1):
        name = slugify(dimension)[:50]
        names[dimension] = name if name and name not in names.values() else f"{name}.{number}"
    return names


def _wanted(results: Results) -> Iterator[tuple[str, bool, Callable[[], Figure]]]:
    overviews = {
        "effects": (figures.effect_figure, tested_effects(results), "ci_low"),
        "correlations": (figures.correlation_figure, results.correlations, "r"),
        "targets": (figures.target_figure, results.targets, "rate"),
        "forms": (figures.form_figure, results.forms, "effect"),
    }
    for name, (draw, table, column) in overviews.items():
        yield name, column in table and bool(table[column].notna().any()), partial(draw, table)
    words, scores, score = results.words, results.item_scores, results.task.score_name
    scored = set(scores.dropna(subset="score")["dimension"])
    rated = set(words.dropna(subset=["rate", "rating"])["modality"])
    ngrams = results.sublexical_correlations.reindex(columns=["modality", "r"]).dropna()
    for dimension, name in file_names(results).items():
        # Where there are ratings, the scatter plot shows the scores.
        draw_scores = partial(figures.score_figure, scores, dimension, score)
        yield f"scores_{name}", dimension in scored - rated, draw_scores
        draw_words = partial(figures.word_figure, words, dimension, score)
        yield f"words_{name}", dimension in rated, draw_words
        draw_ngrams = partial(figures.ngram_figure, results.sublexical, dimension)
        yield f"ngrams_{name}", dimension in set(ngrams["modality"]), draw_ngrams
