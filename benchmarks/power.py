"""`power` beside simulated people put through the report's own test, and the coverage of
the intervals on a form's effect and on the difference between two models. All data are simulated.
"""

import tempfile

import numpy as np
import pandas as pd

from analysis.stats.comparison.scores import OWN, compare_ratings
from analysis.stats.forms import form_effects
from analysis.stats.rates import selection_rates
from analysis.stats.simulation import simulate_responses
from benchmarks.timing import command, timed
from harness.judging import dealt_design
from harness.powering import Case
from predictor.sense.modalities import MODALITIES

EFFECT, DIMENSIONS, STUDIES = 0.37, 5, 60


def design(
    questions: int, seed: int, modalities: list[str], targets: int = 3, distractors: int = 4
) -> pd.DataFrame:
    """Ratings as in a matched design: targets near .6, distractors near .15."""
    roles = ["target"] * targets + ["distractor"] * distractors
    rows = [(f"{m}.{q}", m, role) for m in modalities for q in range(questions) for role in roles]
    table = pd.DataFrame(rows, columns=["question", "modality", "role"])
    rating = np.where(table["role"] == "target", 0.6, 0.15)
    noise = np.random.default_rng([seed, 1]).normal(0, 0.05, len(table))
    return table.assign(word=[f"w{n}" for n in table.index], rating=rating + noise)


def cases() -> dict[str, Case]:
    rng = np.random.default_rng(0)
    kinds = dealt_design("scale", 60).assign(kind=[*"abc"] * 20)
    kinds["pitch"] = kinds["rating"] + rng.normal(0, 0.3, len(kinds))
    cued = pd.DataFrame(
        [(cue, f"c{cue}", shape, "ab"[cue % 2]) for cue in range(24) for shape in "xy"],
        columns=["question", "cue", "word", "voicing"],
    )
    return {
        "3 of 7, 4 questions": Case(design(4, 0, ["any"]), 281, 2, EFFECT),
        "3 of 7, 12 questions": Case(design(12, 0, ["any"]), 50, 2, EFFECT),
        "3 of 7, 16 questions": Case(design(16, 0, ["any"]), 300, 2, EFFECT),
        "1 of 6, 12 questions": Case(design(12, 0, ["any"], 1, 5), 300, 2, EFFECT),
        "1 of 2, 8 items": Case(dealt_design("choose", 8), 20, 4, 0.9),
        "1 of 2, 100 items in 200 pairs": Case(dealt_design("choose", 100, rounds=4), 300, 10, 0.3),
        "1 of 2 shapes, 24 cues": Case(cued, 40, 24, 0.5, ("voicing",)),
        "Best-worst, 8 items in 8 sets": Case(dealt_design("best-worst", 8, rounds=4), 20, 8, 0.8),
        "Best-worst, 100 items in 200 sets": Case(
            dealt_design("best-worst", 100, rounds=8), 300, 10, 0.25
        ),
        "Scale, 8 items": Case(dealt_design("scale", 8), 20, 8, 0.9),
        "Scale, 100 items": Case(dealt_design("scale", 100), 300, 20, 0.3),
        "Scale, 60 items of 3 kinds": Case(kinds, 60, 30, 0.5, ("kind",)),
        "Scale, 60 items, with a covariate": Case(kinds, 60, 30, 0.5, ("rating", "pitch")),
    }


def coverage(estimate: pd.Series, intervals: pd.DataFrame) -> str:
    """The truth is the mean estimate over all of the simulated studies."""
    truth = estimate.mean()
    held = ((intervals["ci_low"] <= truth) & (truth <= intervals["ci_high"])).mean()
    return f"{len(estimate):,} | {truth:.3f} | {held:.1%}"


def model_lead(seed: int) -> pd.Series:
    words = design(4, seed, list(MODALITIES))
    worse = words["rating"] + np.random.default_rng([seed, 2]).normal(0, 0.3, len(words))
    responses = simulate_responses(words, 281, effect=0.5, seed=seed)
    pair = compare_ratings(responses, {"worse": worse}, permutations=1).differences.iloc[0]
    assert pair["model"] == OWN
    return pair


def main() -> None:
    print("| Study | People | r | `power` | Full simulation | CPU: `power` | Full |")
    print("|---|---|---|---|---|---|---|")
    for name, case in cases().items():
        ours, quick = timed(case.quick, DIMENSIONS)
        slow, full = timed(case.full, DIMENSIONS, STUDIES)
        print(
            f"| {name} | {case.people} | {case.effect} | {quick[0]:.2f} ({quick[1]:.2f}) "
            f"| {full[0]:.2f} ({full[1]:.2f}) | {ours:.2f} s | {slow:.0f} s |",
            flush=True,
        )
    with tempfile.TemporaryDirectory() as home:
        print("\n| Command | Wall | CPU | Memory |\n|---|---|---|---|")
        print(f"| `power` | {command(home, 'power', '--effect', EFFECT, '--out', home)} |")

    print("\n| 95% interval on | Studies | Truth | Coverage |\n|---|---|---|---|")
    for effect, people in ((0, 281), (0.4, 281), (0.4, 30)):
        words = design(8, 0, [f"m{n}" for n in range(1000)]).assign(form="wr-")
        responses = simulate_responses(words, people, 4, effect)
        effects = form_effects(selection_rates(responses), responses)
        print(f"| a form, r = {effect}, {people} people | {coverage(effects['effect'], effects)} |")
    leads = pd.DataFrame(map(model_lead, range(300)))
    print(f"| a model's lead | {coverage(leads['difference'], leads)} |")


if __name__ == "__main__":
    main()
