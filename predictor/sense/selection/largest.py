"""The largest study that a pool can supply."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.pools.pool import Pool
from predictor.sense.progress import Progress
from predictor.sense.selection.design import design_stimuli
from predictor.sense.selection.settings import DEFAULTS, Settings


def largest_design(
    pool: Pool, settings: Settings, progress: Progress, excluded: Sequence[str] = ()
) -> tuple[pd.DataFrame, Settings]:
    """With the questions that the settings ask for, or else as many as can be matched.

    Only matching can tell, so this halves the range. It fails if even one person's share does.
    """
    found, fewest, most = None, settings.per_participant, settings.questions
    count = most
    while fewest <= most:
        tried = replace(settings, questions=count)
        try:
            found = design_stimuli(pool, tried, progress, excluded), tried
            fewest = count + 1
        except SenseError:
            if count == settings.per_participant:
                raise
            most = count - 1
        # A small pool soon fails or succeeds at the paper's size, which settles most of the range.
        count = DEFAULTS.questions if fewest <= DEFAULTS.questions <= most else (fewest + most) // 2
    assert found
    return found
