"""Measures any design against the matched preset's constraints.

It reads only the design's rows and shares no arithmetic with the solver, whose referee it is.
It imports no numerical library either, so that a page can run it within a request.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from math import copysign, inf, nan, sqrt
from statistics import fmean
from typing import TYPE_CHECKING, Any

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from predictor.sense.grouping import grouped
from predictor.sense.modalities import label
from predictor.sense.questions.design import Row, is_target
from predictor.sense.selection import constraints as limits
from predictor.sense.words.ngrams import family_marks

if TYPE_CHECKING:
    import pandas as pd


LENGTH = "Length"
ENDINGS = "Endings"
QUESTION_LENGTH = "Length in a question"
QUESTION_ENDINGS = "Endings in a question"


@dataclass(frozen=True)
class Check:
    check: str
    measure: str
    value: float
    limit: float
    targets: float = nan
    distractors: float = nan
    where: str = ""

    @property
    def excess(self) -> float:
        return abs(self.value) - self.limit

    @property
    def met(self) -> bool:
        return self.excess <= limits.ROUNDING

    def __str__(self) -> str:
        where = f" ({self.where})" if self.where else ""
        return (
            f"{self.check}{where}: the {self.measure} is {abs(self.value):.3g}, which is "
            f"{self.excess:.3g} over the limit of {self.limit:.3g}."
        )


def balance_table(design: pd.DataFrame) -> pd.DataFrame:
    """One row per modality and constraint, with the value, the limit and whether it is met.

    A difference is targets minus distractors. A check whose column is missing is left out.
    """
    import pandas as pd

    return pd.DataFrame(
        {"modality": modality, **({"form": form} if form else {}), **asdict(c), "met": c.met}
        for (modality, form), found in balance(design.to_dict("records")).items()
        for c in found
    )


def balance(design: Sequence[Row]) -> dict[tuple[str, str], list[Check]]:
    uses = Counter(row["word"] for row in design)
    found = {}
    for key, rows in grouped(design, matched_set).items():
        repeats = [row["word"] for row in rows if uses[row["word"]] > 1]
        found[key] = [*checks(rows), _count("Repeats", "number of words used again", repeats)]
    return found


def matched_set(row: Row) -> tuple[str, str]:
    """Words are matched within a modality or, in a study of forms, within a modality and form."""
    return row["modality"], row.get("form", "")


def set_label(modality: str, form: str = "") -> str:
    return f"{label(modality)} {form}".strip()


def failures(words: pd.DataFrame) -> list[Check]:
    return [check for check in checks(words.to_dict("records")) if not check.met]


def checks(rows: Sequence[Row]) -> list[Check]:
    """Every constraint within one matched set."""
    known = set.intersection(*(set(row) for row in rows))
    found = [_length(LENGTH, rows, limits.LENGTH_GAP)]
    if len(rows) > 2:  # two words have no pooled SD
        found += [_standardised(rows, column) for column in limits.covariates(known)]
    found.append(_endings(ENDINGS, rows, limits.ENDING_GAP))

    questions = grouped(rows, lambda row: row["question"])
    for measure, name, limit in (
        (_length, QUESTION_LENGTH, limits.QUESTION_LENGTH_GAP),
        (_endings, QUESTION_ENDINGS, limits.QUESTION_ENDING_GAP),
    ):
        each = (measure(name, shown, limit, tag) for tag, shown in questions.items())
        found.append(max(each, key=lambda check: check.excess))

    found.append(_count("Near twins", "number of pairs within two edits", _twins(rows)))
    if "seed_word" in known:
        families = grouped(rows, lambda row: row["seed_word"] or row["word"]).values()
        siblings = [f"{first['word']}/{row['word']}" for first, *rest in families for row in rest]
        found.append(_count("Shared seeds", "number of words that repeat a seed", siblings))
    if limits.bars_families(known, matched_set(rows[0])[1]):
        found.append(_count("Families", "number of pairs with a stem in common", _relatives(rows)))
    distractors = [row for row in rows if not is_target(row)]
    if not matched_set(rows[0])[1]:
        lowest = min(sides(rows, "rating")[0])
        high = [row["word"] for row in distractors if row["rating"] >= lowest]
        found.append(_count("Rating order", "number of distractors as high as a target", high))
    if "other_rank" in known:
        low = [row["word"] for row in distractors if row["other_rank"] > limits.HIGH_ELSEWHERE]
        found.append(_count("High elsewhere", "number of distractors high on no other", low))
    if "giveaway" in known:
        telling = [row["word"] for row in rows if row["giveaway"]]
        found.append(_count("Giveaways", "number of words that point to a telling word", telling))
    return found


def sides(rows: Sequence[Row], column: str) -> tuple[list[Any], list[Any]]:
    """A column's values for the targets, and for the distractors."""
    return (
        [row[column] for row in rows if is_target(row)],
        [row[column] for row in rows if not is_target(row)],
    )


def _length(name: str, rows: Sequence[Row], limit: float, tag: str = "") -> Check:
    t, d = (fmean(map(len, words)) for words in sides(rows, "word"))
    return Check(name, "difference in mean letters", t - d, limit, t, d, tag)


def _standardised(rows: Sequence[Row], column: str) -> Check:
    """Cohen's d: the difference in means over the pooled SD."""
    targets, distractors = sides(rows, column)
    t, d = fmean(targets), fmean(distractors)
    squares = sum((x - t) ** 2 for x in targets) + sum((x - d) ** 2 for x in distractors)
    if abs(t - d) < limits.ROUNDING:
        gap = 0.0
    else:
        gap = (t - d) / sqrt(squares / (len(rows) - 2)) if squares else copysign(inf, t - d)
    name = limits.COVARIATES[column]
    return Check(name, "standardised difference", gap, limits.STANDARDISED_GAP, t, d)


def _endings(name: str, rows: Sequence[Row], gap: float, tag: str = "") -> Check:
    """The ending whose share differs most between targets and distractors."""
    targets, distractors = sides(rows, "word")
    t, d = (
        Counter(word[-n:] for word in words for n in limits.ENDING_LENGTHS if len(word) >= n)
        for words in (targets, distractors)
    )
    form = matched_set(rows[0])[1]
    ending = max(
        (ending for ending in t + d if not limits.is_part_of_form(ending, form)),
        key=lambda e: (abs(t[e] * len(distractors) - d[e] * len(targets)), len(e)),
        default="",
    )
    shares = t[ending] / len(targets), d[ending] / len(distractors)
    limit = limits.ending_limit(gap, len(targets), len(distractors))
    measure, where = "difference in an ending's share", f"{tag} -{ending}".strip()
    return Check(name, measure, shares[0] - shares[1], limit, *shares, where)


def _twins(rows: Sequence[Row]) -> list[str]:
    words = [row["word"] for row in rows]
    near = partial(extract, scorer=Levenshtein.distance, score_cutoff=limits.TWIN_EDITS, limit=None)
    return [
        f"{word}/{twin}"
        for at, word in enumerate(words)
        for twin, *_ in near(word, words[at + 1 :])
    ]


def _relatives(rows: Sequence[Row]) -> list[str]:
    first: dict[str, str] = {}
    pairs = [
        (first.setdefault(mark, row["word"]), row["word"])
        for row in rows
        for mark in family_marks(row["word"])
    ]
    return [f"{head}/{word}" for head, word in dict.fromkeys(pairs) if head != word]


def _count(name: str, measure: str, offenders: list[str]) -> Check:
    examples = ", ".join(offenders[:3]) + (", …" if len(offenders) > 3 else "")
    return Check(name, measure, len(offenders), 0, where=examples)
