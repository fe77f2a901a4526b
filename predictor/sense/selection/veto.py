"""Replaces one word of a design and disturbs the others as little as it can."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.pools.pool import Pool
from predictor.sense.provenance import Replacement
from predictor.sense.questions.design import ROLES
from predictor.sense.selection import constraints as limits
from predictor.sense.selection.balance import failures, matched_set
from predictor.sense.selection.eligible import Eligible
from predictor.sense.selection.features import (
    cues,
    ending_matrix,
    near_twins,
    same_family,
    same_seed,
    standardised_gap,
    worn,
)
from predictor.sense.selection.matching import match_questions
from predictor.sense.selection.paper_rule import in_order
from predictor.sense.selection.settings import DEFAULTS, Settings
from predictor.sense.words.ngrams import family_marks

KEEPING = 6.0
"""The merit of a word already in the study: more than any difference in rating."""


def replace_word(
    design: pd.DataFrame,
    word: str,
    pool: Pool,
    settings: Settings = DEFAULTS,
    vetoed: Sequence[str] = (),
    excluded: Sequence[str] = (),
) -> pd.DataFrame:
    """The design with the best word that keeps the preset's rule wherever `word` stood.

    Neither `word`, nor one `vetoed` before or `excluded`, nor a near twin of any of them comes in.
    If no one word keeps the match, its modality is matched again with as few changes as can be.
    """
    candidates = Eligible(pool, settings.preset, excluded)
    for place in places_of(design, word):
        modality, role = design.loc[place, ["modality", "role"]]
        sides = candidates.for_modality(modality)
        if settings.preset == "paper":
            own = design[design["modality"] == modality]
            side = _unused(sides[ROLES.index(role)], own, word, vetoed)
            design = _put(design, place, in_order(role, side, settings, modality).iloc[0])
        else:
            fresh = [_fresh(sides[at], design.drop(place), modality, ROLES[at]) for at in (0, 1)]
            design = replace_or_rematch(design, place, fresh, settings, vetoed)
    return design


def _fresh(candidates: pd.DataFrame, rest: pd.DataFrame, modality: str, role: str) -> pd.DataFrame:
    """With less merit for a word whose family or cue the study has had enough of."""
    own = rest[(rest["modality"] == modality) & (rest["role"] == role)]
    marks, taken = (list(map(family_marks, words["word"].tolist())) for words in (candidates, rest))
    stale = worn(marks, taken, limits.FAMILY_USES)
    stale |= worn(cues(candidates), cues(own), limits.cue_limit(len(own) + 1))
    return candidates.assign(merit=candidates["merit"] - limits.LAST_RESORT * stale)


def replace_or_rematch(
    design: pd.DataFrame,
    place: int,
    sides: Sequence[pd.DataFrame],
    settings: Settings,
    vetoed: Sequence[str] = (),
) -> pd.DataFrame:
    """Replace that row's word alone if that keeps the match, or else match its whole set again.

    `sides` holds the candidates for target and for distractor.
    """
    word, role = design.loc[place, ["word", "role"]]
    with suppress(SenseError):
        return replace_matched(design, place, sides[ROLES.index(role)], vetoed)
    words = _set_of(design, place)
    kept = words.drop(place).assign(merit=KEEPING)
    targets, distractors = (
        pd.concat([kept[kept["role"] == role], _unused(side, design, word, vetoed)])
        for role, side in zip(settings.needed, sides, strict=True)
    )
    questions = words["question"].nunique()
    t, d = (int((words["role"] == role).sum()) // questions for role in settings.needed)
    shape = Settings("matched", (), questions, t, d, 1, settings.seed)
    modality, form = matched_set(words.loc[place])
    # The pool may know more of its words than the design does, if it was rebuilt since.
    known = [side.filter([*design.columns, "merit"]) for side in (targets, distractors)]
    rows = match_questions(modality, known[0], known[1], shape, form=form).set_axis(words.index)
    design = design.copy()
    moving = design.columns.difference(["question", "prompt"])
    design.loc[words.index, moving] = rows[moving]
    return design


def changes(before: pd.DataFrame, after: pd.DataFrame) -> Iterator[Replacement]:
    """Each `word` that left a modality, with its `replacement` and the `question` that has it."""
    for _, old in before.groupby(["modality", "role"], sort=False):
        new = after.loc[old.index]
        gone, came = old[~old["word"].isin(new["word"])], new[~new["word"].isin(old["word"])]
        for word, row in zip(gone["word"], came.itertuples(), strict=True):
            yield {"word": word, "replacement": row.word, "question": row.question}


def places_of(design: pd.DataFrame, word: str) -> list[int]:
    if not (places := design.index[design["word"] == word].tolist()):
        raise SenseError(f"{word!r} is not one of this study's words.")
    return places


def replace_matched(
    design: pd.DataFrame, place: int, candidates: pd.DataFrame, vetoed: Sequence[str] = ()
) -> pd.DataFrame:
    """Put in that row the candidate of greatest `merit` that keeps every constraint."""
    word = design.loc[place, "word"]
    words = _set_of(design, place)
    candidates = _unused(candidates, design, word, vetoed)
    best = np.lexsort((-candidates["merit"], _excess(words, place, candidates)))[0]
    design = _put(design, place, candidates.iloc[best])
    if failed := failures(design.loc[words.index]):
        raise SenseError(
            f"No word in the pool can replace {word!r} and keep the match. With the nearest, "
            f"{design.loc[place, 'word']!r}: {' '.join(map(str, failed))}"
        )
    return design


def _set_of(design: pd.DataFrame, place: int) -> pd.DataFrame:
    own = matched_set(design.loc[place])
    return design[[matched_set(row) == own for row in design.to_dict("records")]]


def _unused(
    candidates: pd.DataFrame, taken: pd.DataFrame, word: str, vetoed: Sequence[str]
) -> pd.DataFrame:
    alike = near_twins(candidates["word"].tolist(), [word, *vetoed]).any(axis=1)
    left = candidates[~alike & ~candidates["word"].isin(taken["word"])]
    if left.empty:
        raise SenseError(f"The pool has no word left that qualifies to replace {word!r}.")
    return left


def _put(design: pd.DataFrame, place: int, candidate: pd.Series) -> pd.DataFrame:
    design = design.copy()
    for column in design.columns.intersection(candidate.index):
        design.loc[place, column] = candidate[column]
    return design


def _excess(words: pd.DataFrame, place: int, candidates: pd.DataFrame) -> np.ndarray:
    """How far past the limits each candidate would take the set. It is 0 for one that fits."""
    new, rest = candidates["word"].tolist(), words.drop(place)
    clashes = near_twins(new, rest["word"].tolist())
    clashes |= same_seed(candidates["seed_word"].tolist(), rest["seed_word"].tolist())
    form = matched_set(words.loc[place])[1]
    if limits.bars_families(words.columns, form):
        clashes |= same_family(new, rest["word"].tolist())
    excess = clashes.sum(axis=1).astype(float)

    role, question = words.loc[place, ["role", "question"]]
    own = (rest["role"] == role).to_numpy()
    for column in limits.covariates(words.columns) if len(words) > 2 else ():
        values = rest[column].to_numpy(float)
        side = np.column_stack([np.tile(values[own], (len(new), 1)), candidates[column]])
        excess += _over(standardised_gap(side, values[~own]), limits.STANDARDISED_GAP)

    spellings = [*rest["word"], *new]
    lengths = np.array([len(word) for word in spellings])
    endings = ending_matrix(spellings, form)
    old = len(rest)
    for scope, length_gap, ending_gap in (
        (np.ones(old, bool), limits.LENGTH_GAP, limits.ENDING_GAP),
        (rest["question"] == question, limits.QUESTION_LENGTH_GAP, limits.QUESTION_ENDING_GAP),
    ):
        with_it, against = (own & scope).sum() + 1, (~own & scope).sum()
        weights = np.where(own, 1 / with_it, -1 / against) * np.asarray(scope)
        excess += _over(lengths[:old] @ weights + lengths[old:] / with_it, length_gap)
        shares = endings[:, :old] @ weights
        limit = limits.ending_limit(ending_gap, with_it, against)
        without, having = _over(shares, limit), _over(shares + 1 / with_it, limit)
        excess += without.sum() + (having - without) @ endings[:, old:]
    return excess.round(6)


def _over(gap: np.ndarray, limit: float) -> np.ndarray:
    return np.maximum(np.abs(gap) - limit - limits.ROUNDING, 0)
