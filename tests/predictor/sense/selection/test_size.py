from dataclasses import replace

import pytest

from analysis.stats import Plan, power_table
from predictor.sense.errors import SenseError
from predictor.sense.modalities import MODALITIES
from predictor.sense.progress import silent
from predictor.sense.selection.design import design_stimuli
from predictor.sense.selection.largest import largest_design
from predictor.sense.selection.settings import Settings
from predictor.sense.selection.size import Size, sized
from tests.predictor.sense.selection.pools import assert_matched, make_pool

PAPERS = Size(281, modalities=11, questions=4, per_participant=2, targets=3, distractors=4)


@pytest.mark.parametrize(
    "plan",
    [
        Plan((20, 100, 300, 2000), (1, 4, 8, 14, 24)),
        Plan((30, 300), (2, 10), modalities=1),
        Plan((50, 300), (4, 20), per_participant=4, targets=2, distractors=3, modalities=3),
        Plan((100, 300), (8, 50), targets=1, distractors=1),
        Plan((100, 300), (4, 30), per_participant=1, targets=1, distractors=5, modalities=5),
    ],
)
def test_the_formula_agrees_with_the_reports_test_on_simulated_studies(plan):
    shape = plan.per_participant, plan.targets, plan.distractors
    table = power_table(0.37, plan)
    sizes = [Size(r.participants, plan.modalities, r.questions, *shape) for r in table.itertuples()]
    errors = [size.power() for size in sizes] - table.power_holm
    assert errors.abs().max() < 0.06


def test_the_default_is_enough_by_simulation_and_two_questions_fewer_are_not():
    count = sized(MODALITIES).questions
    fewer, chosen = power_table(0.37, Plan((300,), (count - 2, count))).power_holm
    assert fewer < 0.8 <= chosen


@pytest.mark.parametrize("people", [150, 300, 5000])
def test_the_questions_and_the_people_are_the_fewest_that_are_enough(people):
    size = replace(PAPERS, people=people).fitted()
    assert replace(size, questions=size.questions - 1).power() < 0.8 <= size.power()
    needed = size.people_needed()
    assert replace(size, people=needed - 1).power() < 0.8 <= replace(size, people=needed).power()


def test_what_changes_the_number_of_questions():
    usual = sized(MODALITIES).questions
    assert sized(MODALITIES, modalities=["haptic"]).questions < usual
    assert sized(MODALITIES, 150).questions > usual
    assert sized(MODALITIES, per_participant=20).questions == 20
    assert sized(MODALITIES, 150, questions=3).questions == 3
    assert sized(MODALITIES, 150, preset="paper").questions == 4


def test_too_little_power_is_told_with_what_it_would_take():
    assert PAPERS.people_needed() is None
    assert PAPERS.told().endswith(
        f"it would take {PAPERS.fitted().questions} questions per modality."
    )
    few = replace(PAPERS, people=40).fitted()
    assert few.power() >= 0.9 * replace(few, questions=50).power() and few.questions < 50
    assert few.told().endswith(f"For 80% it would take {few.people_needed()} people.")
    both = replace(PAPERS, people=40).told()
    assert f"{few.people_needed()} people and {few.questions} questions" in both
    assert (
        Size(1, 1, 1, 1, 1, 1).told().startswith("With 1 person, 1 question per modality gives 0%")
    )


def test_a_small_pool_gives_as_many_questions_as_it_can():
    pool, wanted = make_pool(150), Settings(questions=14, targets=1, distractors=2)
    design, got = largest_design(pool, wanted, silent)
    assert 2 <= got.questions < 14
    assert_matched(design, pool, got)
    with pytest.raises(SenseError):
        design_stimuli(pool, replace(got, questions=got.questions + 1))
    with pytest.raises(SenseError, match="Use a larger pool"):
        largest_design(make_pool(9), wanted, silent)
