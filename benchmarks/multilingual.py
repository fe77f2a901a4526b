"""The `multilingual` model on Italian norms, and what a lab's own norms and `learn` add to it.

Nothing that is fitted here is kept. The norms are in the folder in SENSE_TEST_DATA.
"""

import os
import tempfile
from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.stats import learn
from analysis.stats.learning.judged import judged_words
from benchmarks import needs
from benchmarks.learning import agreement, best_worst, tastes
from predictor.sense import generate, installed_lexicon, load_model, load_norms, train
from predictor.sense.embeddings.names import MULTILINGUAL
from predictor.sense.words.languages import LANGUAGES

ITALIAN = LANGUAGES["it"]
FOLDS, TESTED, RESAMPLES = 3, 1_000, 2_000
TRAINED = {
    "200 words": (200, {"language": "it"}),
    "Two thirds": (None, {"language": "it"}),
    "Two thirds, nonces": (None, {"language": "it", "recipe": "nonces"}),
    "Two thirds, from nothing": (None, {"language": "en", "encoder": MULTILINGUAL}),
}


def mean_r(rated, truth):
    return np.mean([np.corrcoef(x, y)[0, 1] for x, y in zip(rated.T, truth.T, strict=True)])


def own_norms(norms):
    """Every word is rated by a model that was trained without it."""
    table, rng = norms.table, np.random.default_rng(0)
    fold, truth = rng.permutation(len(table)) % FOLDS, table.to_numpy()

    def rate(model, words):
        return pd.DataFrame(model.rate(list(words)), columns=model.dimensions)[table.columns]

    rated = {"Shipped": (shipped := rate(load_model("multilingual"), table.index).to_numpy())}
    for name, (size, settings) in TRAINED.items():
        rated[name] = np.empty(truth.shape)
        for held in range(FOLDS):
            own = table[fold != held].sample(frac=1, random_state=held)[:size]
            model = train(norms=replace(norms, table=own), **settings)
            rated[name][fold == held] = rate(model, table.index[fold == held])
    draws = rng.integers(len(table), size=(RESAMPLES, len(table)))
    for name, each in rated.items():
        gains = [mean_r(each[d], truth[d]) - mean_r(shipped[d], truth[d]) for d in draws]
        low, high = np.quantile(gains, [0.025, 0.975])
        print(
            f"{name}: mean r {mean_r(each, truth):.3f} (gain {low:.3f} to {high:.3f}), "
            f"MSE {((each - truth) ** 2).mean():.4f}",
            flush=True,
        )


def learning():
    lexicon, base = installed_lexicon(ITALIAN), load_model("multilingual")
    made = generate(lexicon, lexicon.words[::10], per_seed=1).table["word"].unique()
    words = np.random.default_rng(0).permutation(np.array(made, object))[: 2 * TESTED]
    haptic = base.rate(list(words))[:, base.dimensions.index("haptic")]
    appeal = tastes(pd.DataFrame({"word": words, "haptic": haptic}), ITALIAN)
    test = judged_words(best_worst(words[-TESTED:], appeal, 0))
    print(f"Simulated. Haptic before: {agreement(base, test)['haptic']:.2f}.")
    for size in (100, 300, 1_000):
        said = best_worst(words[:size], appeal, size)
        after = agreement(learn(f"simulated-{size}", said, language="it").model, test)
        print(f"{size:,} words:", ", ".join(f"{name} {r:.2f}" for name, r in after.items()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SENSE_HOME"] = scratch
        learning()
        own_norms(load_norms(needs.data("other_norms/it-vergallito-2020.tsv")))
