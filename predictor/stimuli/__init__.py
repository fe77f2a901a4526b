"""Stimulus sets to and from tables."""

from predictor.stimuli.reading import asked_in, design_rows, design_table, ngram_table
from predictor.stimuli.storing import (
    copy_stimuli,
    delete_stimuli,
    rewrite_stimuli,
    store_ngram_ratings,
    store_stimuli,
)
