"""How often each reported test rejects at 5% when the model knows nothing and words vary.

The words and ratings are those of the paper's study, from the folder in SENSE_TEST_DATA.
"""

import pandas as pd

from analysis.stats.significance import ALPHA
from benchmarks import needs
from harness.null_studies import STUDIES, null_p_values


def main() -> None:
    folder = needs.data("paper_study")
    design = pd.read_csv(folder / "design.csv", keep_default_na=False)
    ngram_ratings = pd.read_csv(folder / "ngram_ratings.csv", keep_default_na=False, index_col=0)
    studies = [null_p_values(design, ngram_ratings, seed) for seed in range(STUDIES)]
    print("| Test | Tests run | Rejected |\n|---|--:|--:|")
    for name in studies[0]:
        rejected = pd.Series([p < ALPHA for study in studies for p in study[name]])
        print(
            f"| {name} | {len(rejected):,} | {rejected.mean():.1%} ± {1.96 * rejected.sem():.1%} |"
        )


if __name__ == "__main__":
    main()
