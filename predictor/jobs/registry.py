"""A job's row names its work, so that the code can move while jobs wait."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.module_loading import autodiscover_modules

from predictor.models import Job
from predictor.models.job import Result


@dataclass(frozen=True)
class Work:
    name: str
    body: Callable[..., Result]
    lane: str
    personal: bool
    """Whether its files hold people's answers."""

    def jobs(self) -> QuerySet[Job]:
        return Job.objects.filter(work=self.name)


_WORK: dict[str, Work] = {}


def work(
    name: str, lane: str = Job.Lane.QUICK, personal: bool = False
) -> Callable[[Callable[..., Result]], Work]:
    """Mark `body(run, **params)` in an app's `work` module. A new `name` needs a migration."""
    return lambda body: _WORK.setdefault(name, Work(name, body, lane, personal))


def go_to(view: str, *args: object) -> Result:
    """The result of a job that another page shows."""
    return {"url": reverse(view, args=args), "redirect": True}


def work_named(name: str) -> Work:
    autodiscover_modules("work")
    return _WORK[name]
