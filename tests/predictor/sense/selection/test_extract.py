from dataclasses import replace

import pytest

from predictor.sense.errors import SenseError
from predictor.sense.pools.pool import load_pool
from predictor.sense.selection.design import design_stimuli
from predictor.sense.selection.extract import BEST
from predictor.sense.selection.settings import Settings
from predictor.sense.selection.veto import replace_word
from tests.helpers import run
from tests.predictor.sense.selection.pools import make_pool

PAPER = Settings(preset="paper")


@pytest.fixture
def pools(own_home):
    whole = make_pool(9000)
    whole.table["auditory"] = (1.1 * whole.table["auditory"]).clip(upper=1)  # ties at the top
    whole.provenance["funnel"] = {"candidates": 9000, "removed": {}}
    whole.save("whole")
    run("pool", "part", "--paper-extract", "whole")
    return load_pool("whole"), load_pool("part")


def test_an_extract_gives_the_whole_pools_study_for_any_seed_veto_or_exclusion(pools):
    def studies(pool, seed):
        settings = replace(PAPER, seed=seed)
        first = design_stimuli(pool, settings)
        vetoed = first
        for word in first.word[[0, 6]]:
            vetoed = replace_word(vetoed, word, pool, settings)
        return first, vetoed, design_stimuli(pool, settings, excluded=list(first.word))

    whole, part = pools
    assert len(part.table) < len(whole.table) / 3
    assert part.sample.haptic.mean() == pytest.approx(whole.table.haptic.mean(), abs=0.02)
    for seed in (0, 1):
        for a, b in zip(studies(whole, seed), studies(part, seed), strict=True):
            assert a.equals(b)


def test_an_extract_offers_no_target_that_the_whole_pool_would_beat(pools):
    large = replace(PAPER, modalities=["haptic"], questions=50, targets=7, distractors=1)
    assert len(design_stimuli(pools[0], large)) == 400
    with pytest.raises(SenseError, match=f"only {BEST} words"):
        design_stimuli(pools[1], large)
