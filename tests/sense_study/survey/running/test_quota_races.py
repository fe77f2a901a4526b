"""On PostgreSQL, where two people can be changed at once."""

import pytest

PRELUDE = """
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from django.db import transaction
from django.db.models import F
from sense_study.survey.running import answers, participants, places
from tests.sense_study.survey.helpers import arrive, small_study

study, others = small_study(modalities=1, quota=4), ThreadPoolExecutor(8)
def answer(person):
    return answers.store(answers.find(person.token), [1, 1, 1, 0, 0, 0, 0], 4000)
"""
REMOVAL = """
slow, gone = arrive(study), arrive(study)
study.participants.update(last_seen_at=F("last_seen_at") - timedelta(minutes=5))
with transaction.atomic():
    assert answer(slow)
    print(others.submit(places.remove_unanswered, study).result())
print(study.participants.get() == slow, slow.trials.exclude(picks=None).count())
"""
CROWD = """
from harness.studies import balance
people = [arrive(study, str(n)) for n in range(24)]
def check():
    queue = list(study.participants.finished().filter(excluded_reason="").order_by("finished_at"))
    running = balance(study)
    places.recount(study)
    print(set(study.participants.usable()) == set(queue[:4]), running == balance(study))
    return queue
list(others.map(lambda person: answer(person) and answer(person), people))
leave = [participants.withdraw, lambda person: participants.exclude(person, "Why not")]
queue = check()
list(others.map(lambda n: leave[n % 2](queue[n]), range(16)))
check()
list(others.map(participants.reinstate, queue[1:16:2]))
check()
"""


@pytest.fixture
def run(live, postgres_url):
    live.env["DATABASE_URL"] = postgres_url
    return lambda script: live.python(PRELUDE + script).split()


def test_someone_whose_first_answer_is_being_stored_is_not_removed(run):
    assert run(REMOVAL) == ["1", "True", "1"]


def test_the_first_finishers_count_when_many_finish_leave_and_return_at_once(run):
    assert run(CROWD) == ["True"] * 6
