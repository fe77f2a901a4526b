"""A job that first only reads its uploads. Once that is accepted, the same row does the work."""

import json
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.forms import Form
from django.utils import timezone

from predictor.jobs import Result, Run, Work, go_to, work
from predictor.jobs.queue import nudge
from predictor.models import Job
from predictor.previews.corrections import Correction, Kind, save_correction
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading, Unclear, listening
from predictor.sense.files.writing import write_whole
from predictor.uploads import Uploads, save_uploads

TITLE = "Preview: "
_FINDINGS = "preview.findings"
"""Among the uploads, since first rows may identify people and must go when those do."""
_LONGEST_COPY = timedelta(minutes=10)


@dataclass
class Summary:
    """What the files hold between them."""

    facts: Sequence[Sequence[str]] = ()
    notes: Sequence[str] = ()
    ready: bool = True
    """Whether there is anything to do."""


@dataclass
class Findings:
    readings: dict[str, Reading] = field(default_factory=dict)
    summary: Summary = field(default_factory=lambda: Summary(ready=False))
    problem: str = ""
    options: Sequence[str] = ()
    """Those that could settle the problem."""
    asked_of: str = ""
    """The upload that the problem is a question about, if it is one."""


@dataclass(frozen=True)
class Preview:
    check: Work
    then: Work
    button: str
    files: Mapping[str, Kind]
    settings: type[Form] | None
    """Some of the job's parameters. It is shown when a problem names one of them."""


PREVIEWS: dict[str, Preview] = {}


def preview(
    name: str,
    then: Work,
    button: str,
    files: Mapping[str, Kind],
    settings: type[Form] | None = None,
    **traits: Any,
) -> Callable[[Callable[..., Summary | None]], Preview]:
    """Mark a function that reads `files` as `then` will, and that takes the same parameters."""

    def marked(read: Callable[..., Summary | None]) -> Preview:
        @work(name, personal=True, keeps_uploads=True, **traits)
        def check(run: Run, **params: Any) -> Result:
            run.progress("Reading the files", 0, 1)
            found = _findings(run, files, lambda: read(run, **params))
            write_whole(run.uploads / _FINDINGS, json.dumps(asdict(found)))
            return go_to("preview", run.pk)

        return PREVIEWS.setdefault(name, Preview(check, then, button, files, settings))

    return marked


def _findings(run: Run, files: Mapping[str, Kind], read: Callable[[], Summary | None]) -> Findings:
    keys = {path.name: key for key in files if (path := run.upload(key))}
    found, heard = Findings(), list[Reading]()
    try:
        with listening(heard.append):
            found.summary = read() or Summary()
    except SenseError as error:
        found.problem, found.options = str(error), error.options
        if isinstance(error, Unclear):
            heard.append(error.reading)
            found.asked_of = keys.get(error.reading.file, "")
    found.readings = {keys[each.file]: each for each in heard if each.file in keys}
    return found


def findings(job: Job) -> Findings | None:
    try:
        found = json.loads((job.uploads / _FINDINGS).read_text())
    except FileNotFoundError:
        return None
    readings = {key: Reading.from_json(each) for key, each in found["readings"].items()}
    return Findings(**found | {"readings": readings, "summary": Summary(**found["summary"])})


def named_apart(uploads: Uploads, taken: Sequence[str] = ()) -> None:
    """A message names its file, so no two may share a name."""
    names = set(taken)
    for key, upload in uploads.items():
        if upload:
            upload.name = f"{key}-{upload.name}" if upload.name in names else upload.name
            names.add(upload.name or key)


def read_again(
    job: Job, said: Mapping[str, Correction], replaced: Uploads, settings: Mapping[str, Any]
) -> None:
    # Queued, the old reading can no longer be accepted. No worker starts before the files are in.
    if _as_shown(job).update(**_queued(), not_before=timezone.now() + _LONGEST_COPY):
        kept = [path for path in job.uploads.glob("*/*") if path.parent.name not in replaced]
        named_apart(replaced, [path.name for path in kept])
        for key, each in said.items():
            save_correction(job, key, each)
        for key in replaced:
            shutil.rmtree(job.uploads / key)
        save_uploads(replaced, job.uploads)
        Job.objects.filter(pk=job.pk, state=Job.State.QUEUED).update(
            not_before=None, params={**job.params, **settings}
        )
        nudge(job)


def go_ahead(job: Job) -> None:
    then = PREVIEWS[job.work].then
    job.lane, title = then.lane, job.title.removeprefix(TITLE)
    becomes = {"work": then.name, "lane": then.lane, "personal": then.personal, "title": title}
    if _as_shown(job).update(**_queued(), **becomes):
        nudge(job)


def _as_shown(job: Job) -> QuerySet[Job]:
    """Its row, unless another click came first."""
    return Job.objects.filter(pk=job.pk, work=job.work, state=Job.State.DONE, attempt=job.attempt)


def _queued() -> dict[str, Any]:
    blank = {"result": {}, "stage": "", "total": 0, "ended_at": None}
    return {"state": Job.State.QUEUED, "created_at": timezone.now(), **blank}
