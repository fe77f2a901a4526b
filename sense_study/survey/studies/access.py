"""Who may see and do what in a study."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from predictor.sense.errors import SenseError
from sense_study.survey.models import Membership, Study

Role = Membership.Role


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
            return Study.objects.all()
        return Study.objects.filter(memberships__user=self.user_id, memberships__role__gte=role)

    def role_in(self, study: Study) -> int:
        return Role.OWNER if self.owns_all else study.memberships.get(user=self.user_id).role


COMMAND_LINE = Actor("command line", owns_all=True)


def study_named(slug: str) -> Study:
    study = Study.objects.filter(slug=slug).first()
    if study is None:
        known = ", ".join(Study.objects.order_by("slug").values_list("slug", flat=True)[:20])
        raise SenseError(f"There is no study named {slug!r}. Studies: {known or 'none yet'}.")
    return study
