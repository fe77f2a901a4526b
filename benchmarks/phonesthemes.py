"""Proposing phonesthemes: time beside a regression per form, and false alarms on shuffled norms.

The peer is statsmodels' OLS on the same words with the same length terms. It is timed on a
sample of the tests and scaled to them all.
"""

import sys
import tempfile

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.api import OLS

from benchmarks import needs
from benchmarks.timing import command, timed
from predictor.sense.norms import LANCASTER, load_norms
from predictor.sense.phonesthemes.proposal import Side, form_tests, propose_phonesthemes
from predictor.sense.phonesthemes.search import Search

SAMPLE = 100


def regressions(sides: list[Side], norms: pd.DataFrame, tests: pd.DataFrame) -> None:
    for side in sides:
        lengths = pd.get_dummies([len(word) for word in side.words]).to_numpy(float)
        ratings = norms.loc[side.words]
        for test in tests[tests["form"].isin(side.rows)].itertuples():
            form = np.isin(np.arange(len(side.words)), side.rows[test.form])
            fit = OLS(ratings[test.modality].to_numpy(), np.column_stack([form, lengths])).fit()
            assert np.isclose(fit.params[0], test.effect) and np.isfinite(fit.pvalues[0])


def t_test_finds(sides: list[Side], norms: pd.DataFrame) -> bool:
    """Whether a t-test on what length leaves of the ratings makes any discovery."""
    p = []
    for side in sides:
        ratings = norms.loc[side.words]
        left = (ratings - ratings.groupby(ratings.index.str.len()).transform("mean")).to_numpy()
        n, words = side.forms[["words"]].to_numpy(), len(left)
        t = side.groups.members @ left / left.std(axis=0) / np.sqrt(n * (1 - n / words))
        p.append(2 * stats.t.sf(np.abs(t), words - 2).ravel())
    return bool(stats.false_discovery_control(np.concatenate(p)).min() < Search.fdr)


def main(shuffles: int = 250, phonemes: bool = False) -> None:
    path = needs.downloaded(LANCASTER)
    norms, search = load_norms(path), Search(phonemes, everything=True)
    table = norms.table
    sides = [Side(table, ending, search) for ending in (False, True)]
    ours, tests = timed(propose_phonesthemes, norms, search)
    peer = timed(regressions, sides, table, tests.sample(SAMPLE, random_state=0))[0]
    peer *= len(tests) / SAMPLE

    print("| Work | Ours, CPU | statsmodels, CPU | Ratio |\n|---|---|---|---|")
    print(f"| {len(tests):,} tests | {ours:.1f} s | {peer:.0f} s | {peer / ours:.0f} |\n")
    print("| Command | Wall | CPU | Memory |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home:
        for options in ([], ["--phonemes"]):
            row = command(home, "phonesthemes", "--norms", path, *options)
            print(f"| `{' '.join(['phonesthemes', *options])}` | {row} |")

    rng, quiet, covered = np.random.default_rng(0), np.zeros(2), []
    for _ in range(shuffles):
        shuffled = table.iloc[rng.permutation(len(table))].set_axis(table.index)
        null = form_tests(sides, shuffled)
        quiet += null["q"].min() >= search.fdr, not t_test_finds(sides, shuffled)
        covered.append((null["ci_low"] * null["ci_high"] <= 0).mean())
    print(f"\n| {shuffles} shuffles of the norms | Ours | t-test |\n|---|---|---|")
    print(f"| Runs that find nothing | {quiet[0] / shuffles:.1%} | {quiet[1] / shuffles:.1%} |")
    print(f"| Intervals that hold 0 | {np.mean(covered):.1%} | |")


if __name__ == "__main__":
    main(phonemes="--phonemes" in sys.argv)
