"""The record of who did what. It is for people to read: no state is read back from it."""

from sense_study.survey.models import AuditEvent, Study
from sense_study.survey.studies.access import Actor


def audit(study: Study, actor: Actor, action: str, detail: str = "") -> None:
    AuditEvent.objects.create(study=study, actor=actor.name, action=action, detail=detail)
