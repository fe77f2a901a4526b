"""Who may see and do what in a study."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from predictor.models import Job
from predictor.sense.errors import SenseError
from sense_study.survey.models import Membership, Study

Role = Membership.Role
HIDDEN = "~"
"""Starts the name of a study that is half imported or half deleted. No real name can."""


@dataclass(frozen=True)
class Actor:
    """A researcher, or the command line, which acts as the owner of the data folder."""

    name: str
    owns_all: bool
    user_id: int | None = None

    @classmethod
    def of(cls, user: Any) -> "Actor":
        if user is None:
            raise SenseError("The account that asked for this no longer exists.")
        return cls(user.get_username(), user.is_superuser, user.pk)

    def studies(self, role: Role = Role.VIEWER) -> QuerySet[Study]:
        """Those in which they have this role or a higher one."""
        if self.owns_all:
            return Study.objects.exclude(slug__startswith=HIDDEN)
        return Study.objects.filter(memberships__user=self.user_id, memberships__role__gte=role)

    def role_in(self, study: Study) -> int:
        return Role.OWNER if self.owns_all else study.memberships.get(user=self.user_id).role

    def study(self, role: Role, **lookup: object) -> Study:
        """For a job, which may run after the study or the role has gone."""
        if study := self.studies(role).filter(**lookup).first():
            return study
        raise SenseError(f"The study is gone, or you no longer have the {role.label.lower()} role.")


COMMAND_LINE = Actor("command line", owns_all=True)


def study_named(slug: str) -> Study:
    study = Study.objects.filter(slug=slug).first()
    if study is None:
        known = ", ".join(
            COMMAND_LINE.studies().order_by("slug").values_list("slug", flat=True)[:20]
        )
        raise SenseError(f"There is no study named {slug!r}. Studies: {known or 'none yet'}.")
    return study


def needs(role: Role) -> Callable[[Any, Job], str]:
    """The `refusal` of work that takes this role in the study that it is about, if any."""

    def refusal(user: Any, job: Job) -> str:
        scopes = (study.job_scope for study in Actor.of(user).studies(role).only("pk"))
        if not job.scope or job.scope in scopes:
            return ""
        return f"This needs the {role.label.lower()} role in the study, which you no longer have."

    return refusal
