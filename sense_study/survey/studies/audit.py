"""The record of who did what."""

from typing import Any

from sense_study.survey.models import AuditEvent, Study


def audit(study: Study, user: Any, action: str, detail: str = "") -> None:
    """Record an act. `user` is None on the command line."""
    actor = user.get_username() if user else "command line"
    AuditEvent.objects.create(study=study, actor=actor, action=action, detail=detail)
