"""Made-up norms in which the truth is known."""

import random

import pandas as pd

ONSETS = ["b", "d", "f", "gl", "k", "l", "m", "n", "p", "sn", "st", "v", "wr", "z"]
RIMES = ["ash", "ob", "ump", "ick", "ond", "elt", "ug", "ap"]


def made_up_norms(seed=0, **raised):
    """Ratings from 0 to 5. `visual="gl"` raises the words that begin or end so."""
    rng = random.Random(seed)
    middles = [v + c for v in "aeiou" for c in "bdgkmnptvz"]
    words = sorted(
        {rng.choice(ONSETS) + rng.choice(middles) + rng.choice(RIMES) for _ in range(700)}
    )
    table = pd.DataFrame({"word": words})
    for modality in ("visual", "hand_arm"):
        part = raised.get(modality, "?")
        has = table["word"].str.startswith(part) | table["word"].str.endswith(part)
        table[modality] = [round(rng.uniform(0, 3.5), 2) for _ in words] + 1.5 * has
    return table


def saved(table, folder):
    table.to_csv(folder / "norms.csv", index=False)
    return folder / "norms.csv"
