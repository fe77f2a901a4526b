"""A job's row names its work, so that the code can move while jobs wait."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.module_loading import autodiscover_modules

from predictor.models import Job
from predictor.models.job import Result
from predictor.sense.errors import SenseError

Body = Callable[..., Result | None]
"""It returns its result, unless its last step has landed one."""


@dataclass(frozen=True)
class Work:
    name: str
    body: Body
    lane: str = Job.Lane.QUICK
    personal: bool = False
    """Whether its files may identify people, so that they expire and stay out of backups."""
    holds_answers: Callable[[Job], bool] = lambda job: False
    """Whether the job holds real people's answers or totals, from the study that is its scope."""
    keeps_uploads: bool = False
    """Whether a later job needs them."""
    refusal: Callable[[Any, Job], str] = lambda user, job: ""
    """Why this user's present role does not let them see the job, if it does not."""
    caution: Callable[[Job], str] = lambda job: ""
    """What has changed since it finished, that whoever takes its files must know."""
    shared: bool = False
    """Whether anyone whom it does not refuse may see it, whoever started it."""

    def jobs(self) -> QuerySet[Job]:
        return Job.objects.filter(work=self.name)


_WORK: dict[str, Work] = {}


def work(name: str, lane: str = Job.Lane.QUICK, **traits: Any) -> Callable[[Body], Work]:
    """Mark `body(run, **params)` in an app's `work` module. A new `name` needs a migration."""
    return lambda body: _WORK.setdefault(name, Work(name, body, lane, **traits))


def go_to(view: str, *args: object) -> Result:
    """The result of a job that another page shows."""
    return {"url": reverse(view, args=args), "redirect": True}


def work_named(name: str) -> Work:
    if name not in _WORK:
        autodiscover_modules("work")
    return _WORK.get(name) or Work(name, _unknown)


def _unknown(*_: object, **__: object) -> None:
    raise SenseError("This release of sense-study does not know this kind of job.")
