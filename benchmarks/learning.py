"""The whole loop on simulated people: a best-worst study, `learn`, and a designed study.

`python -m benchmarks.learning [FOLDER]` also draws the curve into that folder.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from analysis.stats import learn
from analysis.stats.figures.parts import mark_simulated
from analysis.stats.learning.judged import judged_words
from analysis.stats.learning.summary import improved
from analysis.stats.rates import selection_rates
from benchmarks import needs
from benchmarks.timing import command
from harness import published
from harness.tastes import answers, by_sound, by_whim, standard
from predictor.sense import Settings, compose_design, design_stimuli, load_model, load_pool
from predictor.sense.learning.teaching import teach
from predictor.sense.plotting import new_figure, save_figure, styled
from predictor.sense.words.languages import ENGLISH

SIZES = (100, 300, 1_000, 3_000)
JUDGEMENTS, PAGES, TESTED, SHUFFLES = 20, 100, 1_000, 100
ASK = {"haptic": "Which feels roughest?", "roundness": "Which is roundest?"}


def tastes(table, language=ENGLISH):
    """Of the variance: a quarter from the base model, half from sounds, and a quarter from whim.

    The base model has no share in roundness.
    """
    words, rating = table["word"], standard(table["haptic"].to_numpy())
    own = {
        name: 0.5**0.5 * by_sound(words, name, language) + 0.5 * by_whim(words, name)
        for name in ASK
    }
    return pd.DataFrame(own | {"haptic": own["haptic"] + 0.5 * rating}, words)


def best_worst(words, appeal, seed):
    design = compose_design(list(words), "best-worst", ASK, seed=seed, rounds=JUDGEMENTS)
    return answers(
        design,
        appeal,
        max(10, len(words) * JUDGEMENTS // 4 // PAGES),
        min(PAGES, len(words) // 2),
        seed,
    )


def agreement(model, judged):
    """By dimension, r with the scores of other people on other words."""
    ratings = pd.DataFrame(
        model.rate(words := judged["word"].unique().tolist()), words, model.dimensions
    )
    rated = ratings.reindex(columns=list(ASK))
    return {
        name: rows["score"].corr(rated.loc[rows["word"], name].set_axis(rows.index))
        for name, rows in judged.groupby("dimension")
    }


def next_study(pool, dimension, appeal):
    """How often 120 people choose its targets. By chance, 3 times in 7."""
    design = design_stimuli(pool, Settings(modalities=(dimension,), questions=8))
    rates = selection_rates(answers(design, appeal, 120, 8))
    return rates.loc[rates["role"] == "target", "rate"].mean()


@styled
def curve(table, before):
    figure, axes = new_figure(4, 3.2)
    for name, marker in zip(ASK, "o^", strict=True):
        axes.plot(table.index, table[name], marker=marker, label=f"{name.capitalize()}, learned")
    axes.axhline(before["haptic"], linestyle="--", label="Haptic, before")
    axes.set(xscale="log", ylim=(0, 1), xlabel="Words judged", ylabel="r with people on new words")
    axes.set_xticks(SIZES, [f"{size:,}" for size in SIZES])
    axes.minorticks_off()
    axes.legend(loc="lower right")
    mark_simulated(figure)
    return figure


def loop(home, folder):
    pool, base = load_pool(), load_model()
    appeal = tastes(pool.table)
    words = pool.table["word"].sample(frac=1, random_state=0).to_numpy()
    test = judged_words(best_worst(words[-TESTED:], appeal, 0))
    before, rows = agreement(base, test), {}
    for size in SIZES:
        said = best_worst(words[:size], appeal, size)
        start = time.perf_counter()
        learned = learn(f"simulated-{size}", said)
        seconds, own = (
            time.perf_counter() - start,
            learned.agreement.set_index("dimension")["r_after"],
        )
        rows[size] = (
            agreement(learned.model, test)
            | {f"{name}, as learn reports": own[name] for name in ASK}
            | {"seconds": seconds}
        )
    table = pd.DataFrame(rows).T.rename_axis("words")
    print(f"Simulated. Before: {before['haptic']:.2f}. Ceiling: {test['ceiling'].mean():.2f}.")
    print(table.round(2).to_string())
    if folder:
        save_figure(curve(table, before), folder / "learning")
    rating = command(home, "pool", "next", "--words-from", pool.name, "--model", learned.model.name)
    print(f"Rating the shipped pool again: {rating}")
    print(f"Targets chosen, base model, haptic: {next_study(pool, 'haptic', appeal):.0%}")
    for name in ASK:
        chosen = next_study(load_pool("next"), name, appeal)
        print(f"Targets chosen, learned model, {name}: {chosen:.0%}")


def shuffled(data):
    """How often the paper's study seems to teach something once its words are shuffled."""
    folder = data / "paper_study"
    files = "--design", folder / "design.csv", "--responses", folder / "responses.csv"
    command(home := os.environ["SENSE_HOME"], "import_study", "paper", *files)
    print(f"learn on the paper's study: {command(home, 'learn', 'paper-2', '--study', 'paper')}")
    base, judged = load_model(), judged_words(published.paper(data))
    words, rng = judged["word"].unique(), np.random.default_rng(0)
    real = [teach(base, judged, seed).agreement.iloc[-1]["r_after"] for seed in range(10)]
    print(f"Its r after learning, over 10 draws of the folds: {min(real):.3f} to {max(real):.3f}")
    others = (dict(zip(words, rng.permutation(words), strict=True)) for _ in range(SHUFFLES))
    nulls = [
        teach(base, judged.assign(word=judged["word"].map(each))).agreement.iloc[-1]
        for each in others
    ]
    mean = np.mean([row["r_after"] for row in nulls])
    print(
        f"Shuffled: mean r {mean:.3f}; a gain claimed in {sum(map(improved, nulls))} of {SHUFFLES}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SENSE_HOME"] = scratch
        loop(scratch, Path(sys.argv[1]) if sys.argv[1:] else None)
        shuffled(needs.data("paper_study").parent)
