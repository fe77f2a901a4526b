import pytest

from predictor.models import StimulusSet
from predictor.sense.questions import CHOOSE
from sense_study.survey.models import Study
from sense_study.survey.models.participant import options_in
from sense_study.survey.running.answers import find, finish
from sense_study.survey.running.flags import review
from tests.sense_study.survey.helpers import arrive, small_study

ORDERS = [",".join(str((start + i) % 7) for i in range(7)) for start in range(7)]


def study_with(**rules):
    return Study(stimuli=StimulusSet(), **rules)


def picks_at(order, places):
    return CHOOSE.pack_shown([place in places for place in range(7)], options_in(order))


def answers(positions, ms=3000):
    return [(1, ORDERS[i % 7], picks_at(ORDERS[i % 7], at), ms) for i, at in enumerate(positions)]


@pytest.mark.parametrize(
    ("given", "flagged"),
    [
        (answers([(0, 1, 2)] * 8 + [(1, 2, 3)] * 2), True),
        (answers([(0, 1, 2)] * 7 + [(1, 2, 3)] * 3), False),
        (answers([(0, 1, 2)] * 4), False),
        ([(1, order, 0b111, 3000) for order in ORDERS], False),
        ([(1, "", 0b111, None)] * 22, False),
    ],
    ids=["mostly", "often", "too few pages", "always the targets", "order unknown"],
)
def test_same_positions_means_places_on_the_screen(given, flagged):
    assert review(study_with(), given)["flag_same_positions"] is flagged


@pytest.mark.parametrize(
    ("times", "flagged"),
    [([100, 1499, 90_000], True), ([100, 1500, 1500], False), ([None], False), ([], False)],
)
def test_speeding_goes_by_the_median(times, flagged):
    assert review(study_with(), [(1, "", 7, ms) for ms in times])["flag_speeding"] is flagged


def test_flags_exclude_nobody_until_a_rule_says_so():
    checks = [(None, ORDERS[0], picks, 9000) for picks in (0b111, 0b1110)]
    careless = answers([(0, 1, 2)] * 6, ms=300) + checks
    assert review(study_with(), careless) == {
        "flag_speeding": True,
        "flag_same_positions": True,
        "failed_checks": 1,
        "excluded_reason": "",
    }
    strict = study_with(
        exclude_speeders=True, exclude_same_positions=True, exclude_after_failed_checks=1
    )
    reason = "Rule: speeding, same positions, failed attention checks"
    assert review(strict, careless)["excluded_reason"] == reason
    assert review(strict, checks[:1])["excluded_reason"] == ""


def test_an_unanswered_check_is_not_a_failed_one(db):
    person = arrive(small_study(attention_checks=1))
    finish(find(person.token), {})
    person.refresh_from_db()
    assert (person.finished, person.failed_checks) == (True, 0)
