"""The report's figures, each one column wide. Each takes tables of `Results`."""

from analysis.stats.figures.intervals import (
    correlation_figure,
    effect_figure,
    form_figure,
    target_figure,
)
from analysis.stats.figures.parts import mark_simulated
from analysis.stats.figures.scatter import ngram_figure, word_figure
from analysis.stats.figures.scores import score_figure

__all__ = [
    *("correlation_figure", "effect_figure", "form_figure", "mark_simulated"),
    *("ngram_figure", "score_figure", "target_figure", "word_figure"),
]
