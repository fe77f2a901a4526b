"""Who is on a study's team."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from predictor.sense.errors import SenseError
from sense_study.survey.models import Membership, Study
from sense_study.survey.studies.access import Actor, Role
from sense_study.survey.studies.audit import audit


def solely_owned(member: Any) -> QuerySet[Study]:
    """The studies that would have no owner who can sign in, were it not for this one."""
    owners = Membership.objects.filter(role=Role.OWNER, user__is_active=True)
    return Study.objects.filter(pk__in=owners.filter(user=member).values("study")).exclude(
        pk__in=owners.exclude(user=member).values("study")
    )


def set_role(study: Study, actor: Actor, member: Any, role: Role | None) -> None:
    """Give `member` a role, or with None take them off the team."""
    with transaction.atomic():
        study.lock()
        if role != Role.OWNER and solely_owned(member).contains(study):
            raise SenseError(f"{member} is the study's last owner. Make someone else one first.")
        held = study.memberships.filter(user=member)
        before = held.values_list("role", flat=True).first()
        if before == role:
            return
        if role:
            study.memberships.update_or_create(user=member, defaults={"role": role})
        else:
            held.delete()
        audit(study, actor, "changed team", f"{member}: {role.label if role else 'Removed'}")
