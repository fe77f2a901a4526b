"""The database's work for one participant, counted in SQLite's steps and so free of the clock."""

from django.db import connection
from django.utils import timezone

from harness.visitor import Visitor
from sense_study.survey.models import Participant


def steps_to_take_part(study):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        Visitor(f"/s/{study.slug}/").agree().finish()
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
