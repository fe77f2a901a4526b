"""From a scored pool to a whole study's questions."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from predictor.sense.modalities import label
from predictor.sense.pools.pool import Pool
from predictor.sense.progress import Progress, silent
from predictor.sense.questions.design import TARGET
from predictor.sense.selection.constraints import FAMILY_USES, LAST_RESORT
from predictor.sense.selection.eligible import Eligible
from predictor.sense.selection.features import near_twins, worn
from predictor.sense.selection.matching import match_questions, require_enough
from predictor.sense.selection.paper_rule import paper_design
from predictor.sense.selection.settings import DEFAULTS, Settings
from predictor.sense.words.ngrams import family_marks

RULES = (
    "are unused, in the upper half of the ratings and no giveaway",
    "are unused, in the lower half of the ratings, high on another modality and no giveaway",
)


def design_stimuli(
    pool: Pool,
    settings: Settings = DEFAULTS,
    progress: Progress = silent,
    excluded: Sequence[str] = (),
) -> pd.DataFrame:
    """The design format, one row per option, with all that the pool knows of each word.

    The same pool and settings give the same design. It has none of the `excluded` words, such as
    an earlier study's, and none of their near twins.
    """
    settings = settings.within(pool.dimensions)
    candidates = Eligible(pool, settings.preset, excluded)
    if settings.preset == "paper":
        return paper_design(candidates, settings)

    best = {m: candidates.best_words(m, 3 * settings.needed[TARGET]) for m in settings.modalities}
    spellings = candidates.words.tolist()
    marks = list(map(family_marks, spellings))
    parts = []
    used: set[str] = set()
    # So like the words already used that people would think they had met them.
    echoes = np.zeros(len(spellings), bool)
    for number, modality in enumerate(settings.modalities, 1):
        progress("Matching words", number - 1, len(settings.modalities))
        sides = candidates.for_modality(modality)
        targets, distractors = (side[~side["word"].isin(used)] for side in sides)
        require_enough(label(modality), (targets, distractors), settings, RULES)
        # Distractors are plentiful and good targets are not: leave later modalities their best.
        wanted = [word for later in settings.modalities[number:] for word in best[later]]
        distractors["merit"] -= LAST_RESORT * distractors["word"].isin(wanted)
        for side in (targets, distractors):
            side["merit"] -= LAST_RESORT * echoes[side.index]
        parts.append(match_questions(modality, targets, distractors, settings, f"Q{number}"))
        chosen = parts[-1]["word"].tolist()
        used.update(chosen)
        echoes |= near_twins(spellings, chosen).any(axis=1)
        echoes |= worn(marks, list(map(family_marks, used)), FAMILY_USES)
    progress("Matching words", len(parts), len(parts))
    return pd.concat(parts, ignore_index=True)
