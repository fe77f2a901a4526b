"""Made-up inputs for the statistics."""

import numpy as np
import pandas as pd

from analysis.stats.rates import selection_rates
from analysis.stats.simulation import simulate_responses
from harness.studies import make_design
from predictor.sense.words.ngrams import ngrams


def some_rates(seed, modalities=("visual", "head"), people=60, **shape):
    design = make_design(modalities, seed=seed, **shape)
    return selection_rates(simulate_responses(design, people, seed=seed))


def some_ngram_ratings(design, seed=0):
    found = sorted({ngram for word in design["word"] for ngram in ngrams(word)})
    modalities = design["modality"].unique()
    ratings = np.random.default_rng(seed).random((len(found), len(modalities)))
    return pd.DataFrame(ratings, found, modalities)
