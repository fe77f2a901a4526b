"""Given candidates for each role, picks a matched set and deals it into questions."""

from collections.abc import Sequence, Sized

import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.questions.design import DISTRACTOR, TARGET
from predictor.sense.selection.balance import (
    QUESTION_ENDINGS,
    QUESTION_LENGTH,
    Check,
    failures,
    set_label,
)
from predictor.sense.selection.dealing import as_questions, deal, random_for
from predictor.sense.selection.program import Program
from predictor.sense.selection.settings import Settings

JITTER = 0.01
"""Merits this close count as ties, which the seed breaks."""

MARGINS = (0.9, 0.7, 0.4, 0.1)
ADVICE = "Use a larger pool, or ask for fewer questions or modalities."


def match_questions(
    modality: str,
    targets: pd.DataFrame,
    distractors: pd.DataFrame,
    settings: Settings,
    first_tag: str = "Q1",
    form: str = "",
) -> pd.DataFrame:
    """One modality's design rows, with the greatest total merit that the constraints allow.

    Candidates have `word`, `seed_word`, `old20`, `bigram`, `rating` and perhaps `wordlikeness`
    and `merit`. `form`, such as `wr-` or `-ash`, is what the targets are meant to share.
    """
    name = set_label(modality, form)
    sides = [targets.assign(role=TARGET), distractors.assign(role=DISTRACTOR)]
    candidates = pd.concat(sides, ignore_index=True).fillna({"seed_word": ""})
    require_enough(name, sides, settings, ["qualify"] * 2)
    if form:
        candidates["form"] = form
    merit = candidates.pop("merit").fillna(0).to_numpy(float) if "merit" in candidates else 0
    rng = random_for(settings, name)
    program = Program(candidates, settings.needed, form)

    misses: list[list[Check]] = []
    same_lengths = False
    for attempt, margin in enumerate(MARGINS, 1):
        jittered = merit + JITTER * rng.random(len(candidates))
        words = candidates.iloc[program.solve(jittered, margin, same_lengths, breadth=attempt)]
        found = [words[words["role"] == role] for role in settings.needed]
        require_enough(
            name, found, settings, ["have different seeds and are unlike each other"] * 2
        )
        question = deal(words, settings, form, rng)
        rows = as_questions(words, question, modality, settings.targets, first_tag)
        if not (failed := failures(rows)):
            return rows
        misses.append(failed)
        # Equal shares of each length can always be dealt evenly.
        same_lengths |= {check.check for check in failed} <= {QUESTION_LENGTH, QUESTION_ENDINGS}
    misses.sort(key=len)
    nearest = " ".join(map(str, misses[0]))
    raise SenseError(f"{name} cannot be matched. {nearest} {ADVICE}")


def require_enough(
    name: str, sides: Sequence[Sized], settings: Settings, rules: Sequence[str]
) -> None:
    if shortfall := settings.shortfall(name, list(map(len, sides)), rules):
        raise SenseError(f"{shortfall} {ADVICE}")
