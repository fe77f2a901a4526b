"""What cannot be computed, and why."""

from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from analysis.stats.findings.claims import MOST_NAMED
from analysis.stats.naming import dimension_name, dimension_noun
from analysis.stats.rates import by_modality
from analysis.stats.results import Results
from analysis.stats.significance import ROUNDING
from predictor.sense.wording import listing


def not_computed(results: Results) -> list[str]:
    """Beyond the tests of effects, which `findings` accounts for."""
    if results.people == 0:
        return ["Scores, effects and reliability cannot be computed until someone finishes."]
    gaps = defaultdict(list)
    for modality, words in by_modality(results.words):
        for gap in _gaps(results, modality, words):
            gaps[gap].append(dimension_name(modality))
    count = len(results.reliability)
    everywhere = f" for any {dimension_noun(results.design)}" * (count > 1)
    return [
        f"{what} cannot be computed"
        f"{everywhere if len(names) == count else f' for {listing(names, MOST_NAMED)}'}: {why}."
        for (what, why), names in gaps.items()
    ]


def _gaps(results: Results, modality: str, words: pd.DataFrame) -> Iterator[tuple[str, str]]:
    def row_of(table: pd.DataFrame, key: str = "modality") -> pd.Series:
        return table[table[key] == modality].iloc[0]

    if words.empty:
        yield "Statistics", "nobody has answered these questions"
        return
    if len(results.correlations):
        row = row_of(results.correlations)
        if row["n"] < 3:
            yield "The correlation", "fewer than 3 words have a score and a rating"
        elif words["rating"].std() < ROUNDING:
            yield "The correlation", "every word has the same rating"
        elif pd.isna(row["r"]):
            yield "The correlation", f"every word has the same {results.task.score_name}"
        elif pd.isna(row["r_partial"]):
            yield "The partial correlation", "word length leaves nothing to explain"
    if len(results.targets) and pd.isna(row_of(results.targets)["p"]):
        yield "The targets’ interval", "too few words differ in their rates"
    if pd.isna(row_of(results.reliability, "dimension")["reliability"]):
        if results.people < 2 or (words["shown"] > 1).sum() < 3:
            yield "Reliability", "it takes 3 items that two people have judged"
        else:
            yield "Reliability", "too few items differ in their scores, or share their judges"
    if len(results.sublexical_correlations):
        ngrams = row_of(results.sublexical_correlations)
        if ngrams["kept"] < 3:
            yield "The sublexical correlation", "fewer than 3 n-grams are kept"
        elif ngrams["n"] < 3:
            yield "The sublexical correlation", "the study lacks n-gram ratings"
        elif pd.isna(ngrams["r"]):
            yield "The sublexical correlation", "the n-grams have one P_H or rating"
