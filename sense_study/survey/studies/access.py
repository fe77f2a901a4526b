"""Who may see and do what in a study, and the record of what they did."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from predictor.sense.errors import SenseError
from sense_study.survey.models import Membership, Study

Role = Membership.Role


def visible_studies(user: Any, role: Role = Role.VIEWER) -> QuerySet[Study]:
    """The studies in which the user has this role or a higher one."""
    if user.is_superuser:
        return Study.objects.all()
    return Study.objects.filter(memberships__user=user, memberships__role__gte=role)


def study_for(request: HttpRequest, slug: str, role: Role = Role.VIEWER) -> Study:
    """The study, if the user may act in that role. To an outsider it does not exist."""
    study = get_object_or_404(visible_studies(request.user), slug=slug)
    if request.user.is_superuser:
        study.role = Role.OWNER
    else:
        study.role = study.memberships.get(user=request.user.pk).role
    require(study, role)
    return study


def require(study: Study, role: Role) -> None:
    """For a page that a viewer may read, before it changes anything."""
    if study.role < role:
        raise PermissionDenied(f"This needs the {role.label.lower()} role in this study.")


def study_named(slug: str) -> Study:
    """For commands, which act as the owner of the data folder."""
    study = Study.objects.filter(slug=slug).first()
    if study is None:
        known = ", ".join(Study.objects.order_by("slug").values_list("slug", flat=True)[:20])
        raise SenseError(f"There is no study named {slug!r}. Studies: {known or 'none yet'}.")
    study.role = Role.OWNER
    return study
