from collections import Counter

import numpy as np
import pytest

from harness.studies import make_study, task_design
from predictor.models import StimulusSet
from predictor.sense.questions import BEST_WORST, CHOOSE, Scale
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


@pytest.mark.parametrize(
    ("task", "options", "picks", "limit"),
    [
        ("choose", 7, 3, 1500),
        ("choose", 20, 5, 1500),
        ("choose", 2, 1, 800),
        ("best-worst", 4, 1, 1100),
        ("scale", 1, 1, 700),
    ],
)
def test_a_new_studys_speeding_limit_fits_its_questions(db, task, options, picks, limit):
    design = task_design(task, options=options, picks=picks)
    assert make_study(design=design).speeding_ms == limit
    assert make_study("own", design, speeding_ms=90).speeding_ms == 90


@pytest.mark.parametrize(("task", "options"), [(CHOOSE, 2), (CHOOSE, 3), (BEST_WORST, 3)], ids=str)
@pytest.mark.parametrize("pages", [5, 8, 11, 15])
def test_chance_seldom_gives_the_same_positions(task, options, pages):
    people = task.simulate(np.zeros((4000, pages, options)), 1, np.random.default_rng(0))
    flagged = sum(task.same_positions(Counter(map(tuple, marks))) for marks in people.tolist())
    assert flagged <= 10  # The share of 80% alone would flag up to 1,500.


@pytest.mark.parametrize(
    ("task", "given", "flagged"),
    [
        (CHOOSE, {(1, 0): 10}, False),
        (CHOOSE, {(1, 0): 11}, True),
        (CHOOSE, {(1, 0): 4000, (0, 1): 1000}, True),
        (BEST_WORST, {(1, -1, 0, 0): 5}, True),
        (Scale(), {(4,): 10}, True),
        (Scale(), {(4,): 9}, False),
        (Scale(), {(4,): 45, (5,): 1}, False),
        (Scale(0, 1), {(0,): 24}, False),
        (Scale(0, 1), {(0,): 25}, True),
    ],
    ids=str,
)
def test_same_positions_in_each_task(task, given, flagged):
    assert task.same_positions(Counter(given)) is flagged
