"""Designing from the shipped pool: the time it takes, and what matching costs in rating.

The peer for the ratings is the plain top of each ranking, which no matched design can beat.
"""

import tempfile

from benchmarks.timing import command

SEEDS = range(5)
QUESTIONS = 14


def time_commands() -> None:
    print("| Command | Wall | CPU | Memory |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home:
        for number, options in enumerate([[], ["--seed", "1"], ["--questions", "40"]]):
            row = command(home, "design", f"study-{number}", *options)
            print(f"| `{' '.join(['design SLUG', *options])}` | {row} |")


def compare_ratings() -> None:
    import pandas as pd

    from predictor.sense import Settings, design_stimuli, load_pool
    from predictor.sense.modalities import label

    pool = load_pool()
    designs = [design_stimuli(pool, Settings(questions=QUESTIONS, seed=seed)) for seed in SEEDS]
    table = designs[0].pivot_table("rating", "modality", "role", sort=False)
    count = 3 * QUESTIONS
    table["top"] = [pool.table[m][~pool.giveaways[m]].nlargest(count).mean() for m in table.index]
    table.loc["all"] = table.mean()
    print(f"\n| Modality | Targets | Top {count}, unmatched | Distractors |\n|---|---|---|---|")
    for name, row in table.iterrows():
        print(f"| {label(name)} | {row.target:.3f} | {row.top:.3f} | {row.distractor:.3f} |")
    means = pd.Series([design.query("role == 'target'")["rating"].mean() for design in designs])
    shared = pd.Series([design["word"].isin(designs[0]["word"]).mean() for design in designs[1:]])
    print(
        f"\nOver {len(SEEDS)} seeds the targets' mean runs from {means.min():.3f} to "
        f"{means.max():.3f}, and another seed shares {shared.mean():.0%} of seed 0's words."
    )
    likeness = pd.concat(designs)["wordlikeness"]
    print(
        f"Word-likeness has a median of {likeness.median():.2f}, and {likeness.min():.2f} at least."
    )
    new = design_stimuli(pool, Settings(questions=QUESTIONS), excluded=list(designs[0]["word"]))
    mean = new.loc[new["role"] == "target", "rating"].mean()
    print(f"A next study, without seed 0's words, has targets of {mean:.3f}.")


if __name__ == "__main__":
    time_commands()
    compare_ratings()
