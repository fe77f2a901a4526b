"""Whether a report or a comparison is still true of its study."""

import hashlib

from django.db.models import BigIntegerField, Count, Q, Sum
from django.db.models.functions import Cast

from predictor.jobs import Result
from predictor.models import Job, Option
from sense_study.survey.models import Study


class Stamped(Result):
    stamp: str


def out_of_date(job: Job, study: Study, simulated: bool) -> bool:
    """For a report or a comparison, whose result is `Stamped`."""
    return job.result.get("stamp") != stamp(study, simulated)


def stamp(study: Study, simulated: bool) -> str:
    """Changes when people start, finish, withdraw or are excluded, or a draft's content does."""
    people = study.participants.people(simulated)
    keys = Cast(Sum("pk"), BigIntegerField())  # PostgreSQL's sum is a decimal
    state = [
        people.aggregate(Count("pk"), gone=Count("pk", filter=Q(withdrawn_at__isnull=False))),
        study.stimuli.ngram_ratings.count(),
        study.present_plan(),
        study.language,
        sorted(study.stimuli.questions.order_by().values_list("prompt", "labels").distinct()),
        people.finished().aggregate(pk__count=Count("pk"), pk__sum=keys),
        people.usable().aggregate(pk__count=Count("pk"), pk__sum=keys),
        list(
            Option.objects.filter(question__stimuli=study.stimuli_id).order_by("pk").values("word")
        ),
    ]
    return hashlib.sha256(repr(state).encode()).hexdigest()
