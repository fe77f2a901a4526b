from contextlib import suppress
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from harness.studies import balance
from harness.visitor import Visitor
from predictor.sense.errors import SenseError
from sense_study.survey.models import Participant
from sense_study.survey.running import participants
from sense_study.survey.running.places import recount
from tests.sense_study.survey.helpers import small_study

pytestmark = pytest.mark.django_db


def person_of(visitor):
    return Participant.objects.get(token=visitor.path.split("/")[-2])


def has_first_question(visitor):
    return person_of(visitor).trials.filter(question__tag="Q1.1").exists()


def test_newcomers_refill_the_question_whose_people_all_left(later):
    study = small_study(modalities=1, questions_per_participant=1)
    visitors = [Visitor().agree() for _ in range(40)]
    assert balance(study).at_work == [10] * 4
    for visitor in visitors:
        if not has_first_question(visitor):
            visitor.finish()
    assert balance(study).completions == [0, 10, 10, 10]

    later(minutes=31)
    assert [has_first_question(Visitor().agree().finish()) for _ in range(10)] == [True] * 10
    assert balance(study) == (40, 0, [10] * 4, [0] * 4)


def test_a_place_is_held_then_released_and_its_late_owner_still_finishes(later):
    study = small_study(quota=1)
    slow = Visitor().agree().answer()
    later(minutes=29)
    slow.answer()
    later(minutes=29)
    assert "Every place is taken for now" in Visitor().html
    later(minutes=2)
    assert Visitor().agree().finish().code
    assert "This study is full" in Visitor().html

    assert balance(study)[:2] == (1, 0)
    slow.answer()
    assert balance(study)[:2] == (1, 1)
    assert slow.finish().code
    assert balance(study)[:2] == (1, 0)


@pytest.mark.parametrize("finished", [False, True])
def test_exclusion_and_withdrawal_release_a_place(finished):
    study = small_study(quota=1)
    visitor = Visitor().agree()
    person = person_of(visitor.finish() if finished else visitor)
    taken = balance(study)
    participants.exclude(person, "Not a native speaker")
    assert balance(study)[:2] == (0, 0)
    assert 'value="agree"' in Visitor().html
    participants.reinstate(person)
    assert balance(study) == taken
    participants.withdraw(person)
    assert balance(study)[:2] == (0, 0)
    with pytest.raises(SenseError, match="Give a reason"):
        participants.exclude(person, " ")


def test_an_exclusion_by_hand_outlasts_finishing():
    study = small_study()
    visitor = Visitor().agree()
    participants.exclude(person_of(visitor), "A colleague")
    visitor.finish()
    assert (person_of(visitor).excluded_reason, balance(study).usable) == ("A colleague", 0)


@pytest.mark.parametrize("seed", range(3))
def test_the_running_counts_always_equal_a_fresh_count(later, seed):
    study, rng = small_study(attention_checks=1, hold_minutes=5), Random(seed)
    visitors = []
    acts = {
        lambda _: visitors.append(Visitor().agree()): 4,
        lambda visitor: visitor.words and visitor.answer(): 4,
        Visitor.finish: 2,
        lambda _: later(minutes=2): 3,
        lambda visitor: participants.exclude(person_of(visitor), "Why not"): 1,
        lambda visitor: participants.reinstate(person_of(visitor)): 2,
        lambda visitor: participants.withdraw(person_of(visitor)): 1,
    }

    visitors.append(Visitor().agree())
    for act in rng.choices(list(acts), list(acts.values()), k=50):
        with suppress(SenseError):  # for someone who has withdrawn
            act(rng.choice(visitors))
        running = balance(study)
        recount(study)
        assert running == balance(study)


def test_a_consent_reads_nobody_elses_trials():
    small_study(quota=100)
    Visitor().agree().finish()
    with CaptureQueriesContext(connection) as queries:
        Visitor().agree()
    reads = [q["sql"] for q in queries if "SELECT" in q["sql"] and "survey_trial" in q["sql"]]
    assert ["WHERE p.token =" in sql for sql in reads] == [True]
