"""The paper's rule: the highest-rated words against a random draw of words high elsewhere."""

import numpy as np
import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.modalities import label
from predictor.sense.questions.design import DISTRACTOR, TARGET
from predictor.sense.selection.constraints import PAPER_THRESHOLD
from predictor.sense.selection.dealing import as_questions, random_for
from predictor.sense.selection.eligible import Eligible
from predictor.sense.selection.settings import Settings

RULES = (
    f"rate above {PAPER_THRESHOLD}",
    f"rate below {PAPER_THRESHOLD} here and above it elsewhere",
)
HAT = 500
"""The seed draws distractors from a random sample of this many, which a small extract can hold."""


def paper_design(candidates: Eligible, settings: Settings) -> pd.DataFrame:
    """As in the paper, nothing is matched and a word may serve in several modalities."""
    parts, shortfalls = [], {}
    for number, modality in enumerate(settings.modalities, 1):
        sides = candidates.for_modality(modality)
        if short := settings.shortfall(label(modality), list(map(len, sides)), RULES):
            shortfalls[modality] = short
            continue
        targets = in_order(TARGET, sides[0], settings, modality)
        distractors = in_order(DISTRACTOR, sides[1], settings, modality)
        t, d = settings.needed.values()
        words = pd.concat([targets[:t], distractors[:d]]).drop(columns="merit")
        question = np.r_[np.arange(t) // settings.targets, np.arange(d) // settings.distractors]
        parts.append(as_questions(words, question, modality, settings.targets, f"Q{number}"))
    if shortfalls:
        enough = [modality for modality in settings.modalities if modality not in shortfalls]
        keep = f"keep to the modalities {','.join(enough)}, " if enough else ""
        raise SenseError(
            f"The pool falls short of the paper's rule. {' '.join(shortfalls.values())} "
            f"You can {keep}use another pool, or use the matched preset, which goes by rank."
        )
    return pd.concat(parts, ignore_index=True)


def in_order(role: str, words: pd.DataFrame, settings: Settings, modality: str) -> pd.DataFrame:
    """Candidates in the order that the rule takes them: targets by rating, distractors by lot."""
    rng = random_for(settings, modality)
    if role == TARGET:
        order = np.lexsort((_lots(words, rng.bytes(8).hex()), -words["rating"]))
    else:
        words = at_random(words, max(HAT, settings.needed[DISTRACTOR]))
        order = np.argsort(rng.random(len(words)))
    return words.iloc[order].assign(role=role)


def at_random(words: pd.DataFrame, count: int) -> pd.DataFrame:
    """A random sample, in order. It is the same from any part of the words that holds it."""
    return words.iloc[np.sort(np.argsort(_lots(words, "0" * 16))[:count])]


def _lots(words: pd.DataFrame, key: str) -> np.ndarray:
    return pd.util.hash_array(words["word"].to_numpy(object), hash_key=key, categorize=False)
