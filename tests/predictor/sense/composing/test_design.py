import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.sense import SenseError, compose_design
from predictor.sense.composing.plan import plan_for, task_named
from predictor.sense.questions import TASKS, Scale
from predictor.sense.questions.design import picks_in, task_of

WORDS = [f"w{letter}" for letter in "abcdefghijk"]
ASK = {"size": "How big?", "Foot/leg": "How footy?"}


@pytest.mark.parametrize("task", TASKS)
def test_each_dimension_shows_each_item_equally_often_with_its_variables(task):
    items = pd.DataFrame({"item": WORDS, "Pitch": range(11)})
    design = compose_design(items, task, ASK, rounds=1)
    assert task_of(design).name == task
    assert dict(zip(design["modality"], design["prompt"], strict=True)) == {
        "size": "How big?",
        "foot_leg": "How footy?",
    }
    shown = design.groupby(["modality", "word"]).size()
    assert len(shown) == 22
    assert shown.nunique() == 1
    assert (design["Pitch"] == design["word"].map(WORDS.index)).all()


def test_points_labels_and_picks_reach_the_design():
    scale = compose_design(WORDS, "scale", ASK, (-3, 3), {"": "no|yes", "size": "small |big"})
    assert task_of(scale) == Scale(-3, 3)
    assert scale["labels"].unique().tolist() == ["small | big", "no | yes"]
    assert set(picks_in(compose_design(WORDS, "choose", ASK, picks=2, rounds=4))) == {2}


@given(st.sampled_from(list(TASKS)), st.integers(3, 20_000), st.integers(1, 8))
def test_the_defaults_give_enough_judgements_in_a_short_study(name, items, dimensions):
    plan = plan_for(task := task_named(name), items, dimensions)
    assert plan.judgements >= task.enough
    assert plan.items * plan.rounds % plan.set_size == 0
    assert plan.pages <= plan.questions
    assert plan.pages * dimensions * task.seconds(plan.set_size, 1) <= 8 * 60


def test_the_plan_says_what_people_give():
    assert plan_for(Scale(), 200, 2, pages=50, people=40).told() == (
        "40 people give each of the 200 items 10 judgements on each dimension. Each person "
        "answers 100 pages, in about 8 minutes. The usual 20 judgements would take 80 people."
    )


@pytest.mark.parametrize(
    ("task", "options", "said"),
    [
        ("rank", {}, "no task 'rank'"),
        ("best-worst", {"set_size": 2}, "at least 3 items"),
        ("best-worst", {"picks": 2}, "no number of picks"),
        ("best-worst", {"points": 5}, "Only a scale has points"),
        ("choose", {"set_size": 12}, "cannot hold 12 of 11"),
        ("choose", {"set_size": 3, "picks": 3}, "choose some and leave some"),
        ("choose", {"set_size": 2, "rounds": 11}, "only 10 different"),
        ("choose", {"labels": "a|b"}, "has labels"),
        ("choose", {"people": 0}, "from 1 to"),
        ("scale", {"set_size": 3}, "one at a time"),
        ("scale", {"pages": 12}, "only 11 different"),
        ("scale", {"labels": "a|b|c"}, "a label for each end"),
        ("scale", {"labels": {"age": "a|b"}}, "labels for 'age'"),
        ("scale", {"seed": -1}, "The seed must be"),
        ("scale", {"ask": {}}, "at least one dimension"),
        ("scale", {"ask": {"size": " "}}, "needs a question"),
        ("scale", {"ask": {"size": "?", "Size": "?"}}, "twice"),
    ],
)
def test_what_nobody_could_answer_is_refused(task, options, said):
    with pytest.raises(SenseError, match=said):
        compose_design(WORDS, task, **{"ask": ASK} | options)
