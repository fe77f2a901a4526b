from dataclasses import replace

import pytest

from predictor.sense.errors import SenseError
from predictor.sense.selection.design import design_stimuli
from predictor.sense.selection.settings import Settings
from tests.predictor.sense.selection.pools import split

PAPER = Settings(preset="paper")


def test_the_top_twelve_meet_words_that_are_low_here_and_high_elsewhere(pool):
    design = design_stimuli(pool, PAPER)
    ratings = pool.table.set_index("word")[list(pool.dimensions)]
    assert design.groupby(["question", "role"]).size().tolist() == [4, 3] * 12
    for modality, rows in design.groupby("modality"):
        targets, distractors = split(rows)
        assert list(targets) == list(ratings[modality].nlargest(12).index)
        assert rows.word.nunique() == 28
        assert (ratings.loc[distractors, modality] < 0.5).all()
        assert (ratings.loc[distractors].max(axis=1) > 0.5).all()


def test_the_seed_draws_the_distractors(pool):
    first, second = (design_stimuli(pool, replace(PAPER, seed=seed)) for seed in (0, 1))
    assert first.equals(design_stimuli(pool, PAPER))
    assert list(split(first)[0]) == list(split(second)[0])
    assert set(split(first)[1]) != set(split(second)[1])


def test_every_shortfall_is_reported_with_what_would_work(pool):
    table = pool.table.assign(haptic=0.2, foot_leg=0.5)
    table.loc[:8, "haptic"] = 0.6
    table.loc[100:200, ["auditory", "foot_leg"]] = 0.1, 0.7
    table.loc[300:400, ["auditory", "foot_leg"]] = 0.7, 0.1
    with pytest.raises(SenseError) as error:
        design_stimuli(replace(pool, table=table), PAPER)
    assert "Haptic needs 12 targets, but only 9 words rate above 0.5: 3 too few." in str(
        error.value
    )
    assert "keep to the modalities auditory,foot_leg," in str(error.value)
