"""What a column's name says about it."""

import re
from collections.abc import Iterator

from predictor.sense.modalities import MODALITIES

MEANS = {"mean", "means", "m", "mn", "avg", "average", "media", "mw", "moy", "moyenne", "gem"}
SPREADS = {"sd", "se", "sem", "std", "stdev", "stddev", "dev", "deviation", "var", "variance"}
STATISTICS = {*SPREADS, "n", "count", "raters", "min", "max", "ci"}
NEVER_RATINGS = {
    *STATISTICS,
    *("id", "index", "unnamed", "list", "percent", "prop", "known", "unknown", "dunno", "rt"),
    *("zrt", "accuracy", "exclusivity", "minkowski", "zipf", "subtlex", "prevalence", "pld"),
}
MEASURES = {
    *("length", "len", "letters", "nletters", "phonemes", "nphon", "syllables", "nsyll", "bigram"),
    *("freq", "frequency", "log", "lg", "ln", "wf"),
    *("orth", "neighbours", "neighbors", "median", "mdn"),
}
"""Of the word itself, unless a mean is named too: people can rate frequency."""
EITHER = {"time", "number", "no", "nr", "num", "total", "age", "duration", "rank", "order"}
"""Rated in some norms, and counted or timed in others."""
_NUMBERED = {"participant", "subject", "subj", "rater", "trial", "block", "session"}
_EVERYONE = {"sum", "all", "total", "overall"}
_GROUPS = {"m", "f", "male", "female", "males", "females", "men", "women", "young", "old"}
_FILLER = {"mean", "m", "avg", "average", "strength", "rating"}
_RUN_TOGETHER = re.compile(r"(strength|mean|rating|exclusivity|freq(?:uency)?|sd$)")
_HUMPS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def parts(column: str) -> list[str]:
    """
    >>> parts("SoundN"), parts("V.SD.Sum"), parts("valencesd"), parts("Lg10WF")
    (['sound', 'n'], ['v', 'sd', 'sum'], ['valence', 'sd'], ['lg', '10', 'wf'])
    """
    return re.findall(r"[^\W\d_]+|\d+", _RUN_TOGETHER.sub(r" \1 ", _HUMPS.sub(" ", column).lower()))


def dimension(column: str) -> str:
    """`Foot_leg.mean` is `foot_leg`, and `VisualStrengthMean` is `visual`."""
    name = "_".join(part for part in parts(column) if part not in _FILLER)
    whole = "_".join(re.findall(r"[^\W_]+", column.lower()))
    return name if name in MODALITIES else whole or column


def is_sense(column: str) -> bool:
    return dimension(column) in MODALITIES


def is_no_rating(column: str) -> bool:
    named = set(parts(column))
    if named & NEVER_RATINGS or {"old", "20"} <= named or named - MEANS == {"r"}:
        return True
    if named & _NUMBERED and named <= _NUMBERED | EITHER:
        return True
    return bool(named & MEASURES) and not named & {*MEANS, "rating", "subjective", "subj"}


def subject(column: str) -> list[str]:
    """What a column is about, whichever statistic it holds."""
    return [part for part in parts(column) if part not in MEANS and part not in SPREADS]


def of_subgroups(columns: list[str]) -> list[str]:
    """Those that repeat, for some of the raters, a column that is for all of them.

    >>> of_subgroups(["V.Mean.Sum", "V.Mean.Y", "A.Mean.F", "mean", "mean_young"])
    ['V.Mean.Y', 'mean_young']
    """
    whole = set(map(tuple, map(parts, columns)))

    def for_everyone(named: list[str]) -> Iterator[tuple[str, ...]]:
        """The names that the column for all of them might have."""
        for at, part in enumerate(named):
            before, after = named[:at], named[at + 1 :]
            yield from ((*before, each, *after) for each in _EVERYONE)
            if part in _GROUPS:
                yield (*before, *after)

    def is_part(named: list[str]) -> bool:
        may_be = len(named) > 1 and _EVERYONE.isdisjoint(named)
        return may_be and not whole.isdisjoint(for_everyone(named))

    return [column for column in columns if is_part(parts(column))]
