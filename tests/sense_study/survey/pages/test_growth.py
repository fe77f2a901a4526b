"""The database's work for one participant, counted in SQLite's steps and so free of the clock."""

from django.db import connection
from django.utils import timezone

from harness.studies import make_study, task_design
from harness.visitor import Visitor
from sense_study.survey.models import Participant


def steps_to_take_part(study):
    return steps_of(lambda: Visitor(f"/s/{study.slug}/").agree().finish())


def steps_of(work):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


def test_earlier_participants_add_no_work(db, new_study):
    study = new_study(quota=50_000)
    steps_to_take_part(study)
    alone = steps_to_take_part(study)
    done = {"study": study, "finished": True, "last_seen_at": timezone.now()}
    Participant.objects.bulk_create(
        Participant(token=f"t{n}", response_id=f"R_{n}", **done) for n in range(3000)
    )
    assert steps_to_take_part(study) < alone + 1000


def test_an_answer_costs_the_same_however_many_questions_and_pages(db):
    steps = []
    for slug, size in ("few", 5), ("many", 500):
        make_study(slug, task_design("best-worst", size), questions_per_participant=size)
        visitor = Visitor(f"/s/{slug}/").agree().answer()
        steps.append(steps_of(visitor.answer))
    assert steps[1] < steps[0] + 50
