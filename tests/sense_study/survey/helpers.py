"""Studies and people for the survey's tests, and what is stored of them."""

from django.apps import apps
from django.utils import timezone

from harness.studies import make_design, make_study
from sense_study.survey.models.participant import new_token
from sense_study.survey.running import enrolment, places

PROLIFIC_ID = "5f3c1a2b4d6e7f8091a2b3c4"
SONA_URL = "https://school.example.org/webstudy_credit.aspx?experiment_id=1&credit_token=hush"


def small_study(modalities=2, **fields):
    """Two pages per modality."""
    names = ("auditory", "visual", "haptic", "head")[:modalities]
    return make_study(design=make_design(names), **fields)


def stored(participant):
    """The words chosen on each answered page."""
    trials = participant.trials.exclude(picks=None).exclude(question=None).order_by("position")
    return [
        {option.word for option in trial.question.options.all() if trial.picks >> option.index & 1}
        for trial in trials
    ]


def everything_stored():
    return repr([list(model._base_manager.values()) for model in apps.get_models()])


def arrive(study, recruiter_id=""):
    return enrolment.enrol(study, study.consents.first(), new_token(), recruiter_id)


def finisher(study, recruiter_id="", **fields):
    pk = arrive(study, recruiter_id).pk
    with places.changing(study.pk, pk) as person:
        person.trials.update(picks=0b111, response_ms=4000, answered_at=timezone.now())
        person.finished_at = timezone.now()
        for name, value in ({"finished": True, "duration_seconds": 300} | fields).items():
            setattr(person, name, value)
    return person


def log(study):
    return list(study.audit_events.values_list("actor", "action", "detail"))


def typed_in(response, form="form"):
    """What a browser would post for a page's form: nothing disabled or unticked, and CRLF."""
    values = {f.name: f.value() for f in response.context[form] if not f.field.disabled}
    return {
        name: "" if value is None else "\r\n".join(str(value).splitlines())
        for name, value in values.items()
        if value is not False
    }
