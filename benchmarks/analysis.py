"""Whole reports, then the paper's statistics beside pandas, pingouin, statsmodels and SciPy.

Both sides start from the same long table and use 9,999 permutations and 200 splits. The words are
those of the paper's study, from the folder in SENSE_TEST_DATA, and the people are simulated.
The mixed models have a benchmark of their own.
"""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pingouin
import statsmodels.formula.api as smf
from scipy.stats import pearsonr, permutation_test

from analysis.stats.correlation import correlations, pearson
from analysis.stats.rates import selection_rates
from analysis.stats.reliability import SPLITS, split_half
from analysis.stats.responses import Responses
from analysis.stats.simulation import simulate_responses
from analysis.stats.sublexical import recurring_ngrams, sublexical
from analysis.stats.targets import target_rates
from benchmarks import needs
from benchmarks.timing import command, timed

SIZES = (281, 30_000)
PAPER_FILES = ("design", "responses", "ngram-ratings")


def ours(design: pd.DataFrame, long: pd.DataFrame, ngram_ratings: pd.DataFrame) -> pd.DataFrame:
    responses = Responses.from_long(design, long)
    rates = selection_rates(responses)
    target_rates(rates, responses)
    sublexical(rates, ngram_ratings)
    return correlations(rates).merge(split_half(responses))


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


def reports(data: Path, home: str) -> None:
    """The targets are 10 s for the paper's, 60 s and 1 GB for 30,000, and 30 s for Hollis's two."""

    def row(label: str, *args: object) -> None:
        print(f"| `{args[0]}` | {label} | {command(home, *args)} |", flush=True)

    paper, out = data / "paper_study", ("--out", Path(home, "report"))
    files = [f"--{name}={paper}/{name.replace('-', '_')}.csv" for name in PAPER_FILES]
    command(home, "import_study", "paper", *files)
    print("| Command | Study | Wall | CPU | Peak memory |\n|---|---|--:|--:|--:|")
    row("The paper's, 281 people", "analyze", "paper", *out)
    row("The same again, with its measures kept", "analyze", "paper", *out)
    trials = data / "other_studies/hollis_best_worst.csv"
    row("Hollis's 18,720 trials", "import_study", "hollis", "--trials", trials)
    row("Hollis's 18,720 trials", "analyze", "hollis", *out)
    many = f"The paper's words, {SIZES[-1]:,} simulated people"
    row(many, "simulate", "paper", "--participants", SIZES[-1])
    row(many, "analyze", "paper", "--simulated", *out)


def main() -> None:
    needs.data("other_studies")
    data = needs.data("paper_study").parent
    files = data / "paper_study/design.csv", data / "paper_study/ngram_ratings.csv"
    # The commands go first: a child's peak memory starts from its parent's.
    with tempfile.TemporaryDirectory() as home:
        reports(data, home)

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
