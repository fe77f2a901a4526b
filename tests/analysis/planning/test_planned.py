import pytest

from analysis.people.reading import study_design
from analysis.planning.planned import NO_PLAN, planned_analysis
from harness.studies import make_design, make_study
from sense_study.survey.models import Study
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.lifecycle import MOVES, copy_study, open_demo, open_study
from tests.analysis.helpers import add_person

pytestmark = pytest.mark.django_db
DESIGN = make_design(["visual"]).assign(voicing=["voiced", "voiceless"] * 14)


def draft(design=DESIGN, **fields):
    return make_study(design=design, state=Study.State.DRAFT, **fields)


def opened(design=DESIGN, **fields):
    open_study(study := draft(design, **fields), COMMAND_LINE)
    return study


def plan_of(study, *predictors, simulated=False):
    study.refresh_from_db()
    return planned_analysis(study, study_design(study), predictors, simulated)


@pytest.mark.parametrize(
    ("lacking", "expected"), [([], ("rating",)), (["rating"], ("role",)), (["rating", "role"], ())]
)
def test_the_design_gives_the_default_plan(lacking, expected):
    plan = plan_of(opened(DESIGN.drop(columns=lacking).assign(picks=3)))
    assert (plan.exists, plan.predictors, plan.confirmatory) == (True, (), expected)
    assert ("with no test" in plan.statement) == (not expected)


def test_a_study_that_went_to_plan_has_no_departure():
    study = opened(predictors=["voicing", "length"], hypothesis="It rounds.", quota=1)
    add_person(study)
    for plan in plan_of(study), plan_of(study, "length", "voicing"):
        assert plan.confirmatory == ("voicing", "length") and set(plan.predictors) == {
            "voicing",
            "length",
        }
        assert (plan.hypothesis, plan.departures) == ("It rounds.", [])


def test_another_model_is_not_the_planned_one():
    plan = plan_of(opened(predictors=["voicing"]), "voicing", "rating")
    assert plan.confirmatory == () and "not the planned analysis" in plan.departures[0]


def test_later_changes_are_told_and_reopening_hides_none():
    study = opened(quota=5, exclude_speeders=True)
    add_person(study, flag_speeding=True, excluded_reason="Rule: speeding")
    add_person(study, flag_speeding=True)
    add_person(study, excluded_reason="Rule: looked bored")
    add_person(study, kind="imported")
    Study.objects.update(quota=2)
    for move in "close", "open", "close":
        MOVES[move](study, COMMAND_LINE)
    assert plan_of(study).departures == [
        "The quota of 5 was changed to 2 after the study opened.",
        "The plan was for 5 people, and this analysis has 2.",
        "The researchers excluded 1 person whom the planned rules keep.",
        "The analysis includes 1 person whom the planned rules exclude.",
        "The answers of 1 person were imported from a file, and may have been collected before "
        "the plan was fixed.",
    ]
    assert plan_of(study, simulated=True).departures == []


@pytest.mark.parametrize("state", ["open", "paused", "closed"])
def test_a_study_that_left_the_draft_without_a_plan_never_gets_one(state):
    study = make_study(state=state, hypothesis="Written later.")
    open_study(study, COMMAND_LINE)
    for plan in plan_of(study), plan_of(study, simulated=True):
        assert plan == (False, (), (), "", NO_PLAN, [])


def test_a_demo_has_no_plan():
    open_demo(study := draft(), COMMAND_LINE)
    assert not plan_of(study).exists


def test_a_copy_has_the_plan_unfixed_and_rehearses_it():
    copy = copy_study(opened(predictors=["voicing"], expected_effect=0.2), "again", COMMAND_LINE)
    assert (copy.fixed_plan, copy.expected_effect, plan_of(copy).exists) == (None, 0.2, False)
    rehearsed = plan_of(copy, simulated=True)
    assert rehearsed.confirmatory == ("voicing",) and "will fix" in rehearsed.statement
