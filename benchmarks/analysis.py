"""The report's statistics beside pandas, pingouin, statsmodels and SciPy, then the commands.

Both sides start from the same long table and use 9,999 permutations and 200 splits. The words are
those of the paper's study, from the folder in SENSE_TEST_DATA, and the people are simulated.
"""

import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pingouin
import statsmodels.formula.api as smf
from scipy.stats import pearsonr, permutation_test

from analysis.stats.correlation import pearson
from analysis.stats.reliability import SPLITS
from analysis.stats.results import analyze
from analysis.stats.simulation import simulate_responses
from analysis.stats.sublexical import recurring_ngrams
from benchmarks.timing import command, timed

SIZES = (281, 30_000)


def ours(design: pd.DataFrame, long: pd.DataFrame, ngram_ratings: pd.DataFrame) -> pd.DataFrame:
    return analyze(design, long, ngram_ratings).correlations


def peer(design: pd.DataFrame, long: pd.DataFrame, ngram_ratings: pd.DataFrame) -> pd.DataFrame:
    """What a capable user would write, with every permutation statistic vectorised."""
    wide = long.pivot(index="response_id", columns=["question", "word"], values="chosen")
    rates = design.join(wide.mean().rename("rate"), on=["question", "word"])
    rates["length"] = rates["word"].str.len()
    rng = np.random.default_rng(0)
    halves = [np.array_split(rng.permutation(len(wide)), 2) for _ in range(SPLITS)]
    one, other = (pd.DataFrame([wide.iloc[h[side]].mean() for h in halves]) for side in (0, 1))
    rows = []
    for modality, words in rates.groupby("modality", sort=False):
        columns = list(zip(words["question"], words["word"], strict=True))
        agreement = pearsonr(one[columns], other[columns], axis=1).statistic.mean()
        row = _peer_modality(words, ngram_ratings[modality])
        rows.append(row | {"reliability": 2 * agreement / (1 + agreement)})
    table = pd.DataFrame(rows)
    return table.assign(p_holm=pingouin.multicomp(table["p_permutation"], method="holm")[1])


def _peer_modality(words: pd.DataFrame, rated: pd.Series) -> dict:
    def shuffled(values: pd.Series, statistic: Callable) -> float:
        questions = [group.to_numpy() for _, group in values.groupby(words["question"], sort=False)]
        return permutation_test(
            questions,
            lambda *groups, axis: np.abs(statistic(np.concatenate(groups, axis=axis))),
            permutation_type="pairings",
            alternative="greater",
            rng=0,
        ).pvalue

    rate, rating = words["rate"], words["rating"].to_numpy()
    covariates = np.column_stack([np.ones(len(words)), words["length"]])
    without_length = np.eye(len(words)) - covariates @ np.linalg.pinv(covariates)
    left = pd.Series(rate.to_numpy() @ without_length, words.index)
    holders = recurring_ngrams(words["word"], 3)
    shares = np.array([words["word"].isin(found) / len(found) for found in holders.values()]).T
    ngram_ratings = rated[list(holders)].to_numpy()

    def kept_r(rates: np.ndarray) -> np.ndarray:
        return pearson(p_h := rates @ shares, ngram_ratings, p_h > rate.mean())

    def r_with(ratings: np.ndarray, rates: np.ndarray) -> np.ndarray:
        return pearsonr(rates, ratings, axis=-1).statistic

    return {
        "r": pingouin.corr(rate, rating)["r"].item(),
        "r_partial": pingouin.partial_corr(words, "rate", "rating", "length")["r"].item(),
        "p_permutation": shuffled(rate, partial(r_with, rating)),
        "p_partial": shuffled(left, lambda e: r_with(rating @ without_length, e @ without_length)),
        "p_targets": smf.ols("rate ~ role + question", words).fit().pvalues.iloc[1],
        "p_sublexical": shuffled(rate, kept_r),
    }


def long_table(design: pd.DataFrame, people: int) -> pd.DataFrame:
    responses = simulate_responses(design, people)
    person, row = responses.person, responses.row
    options = design[["question", "word"]].astype("category").iloc[row]
    return options.assign(response_id=person, chosen=responses.mark)


def main() -> None:
    folder = Path(os.environ["SENSE_TEST_DATA"]) / "paper_study"
    files = folder / "design.csv", folder / "ngram_ratings.csv"
    # The commands go first: a child's peak memory starts from its parent's.
    print("| Command | People | Wall | CPU | Peak memory |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as home:
        command(home, "import_study", "timed", "--design", files[0], "--ngram-ratings", files[1])
        for people in SIZES:
            for args in (
                ("simulate", "timed", "--participants", people),
                ("analyze", "timed", "--simulated", "--out", Path(home, "report")),
            ):
                print(f"| `{args[0]}` | {people:,} | {command(home, *args)} |", flush=True)

    design = pd.read_csv(files[0], keep_default_na=False)
    ngram_ratings = pd.read_csv(files[1], keep_default_na=False, index_col=0)
    print("\n| Statistics, CPU time | Ours | Peer | Ratio |\n|---|--:|--:|--:|")
    for people in SIZES:
        inputs = design, long_table(design, people), ngram_ratings
        (mine, one), (theirs, other) = timed(ours, *inputs), timed(peer, *inputs)
        same = ["r", "r_partial", "p_permutation", "p_partial", "reliability"]
        np.testing.assert_allclose(one[same], other[same], atol=0.03)
        print(f"| {people:,} people | {mine:.2f} s | {theirs:.2f} s | {theirs / mine:.1f}× |")


if __name__ == "__main__":
    main()
