"""Reports that a worker builds for the admin, and whether the latest is still true."""

import hashlib
import zipfile
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from analysis.stats.defaults import MIN_WORDS
from predictor.jobs import Result, Run, go_to, work
from predictor.jobs.queue import remove
from predictor.models import Job, Option
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor

BODY, ARCHIVE = "body.html", "results.zip"


class Built(Result):
    stamp: str
    downloads: list[str]


@work("report")
def build_report(
    run: Run, study_id: int, simulated: bool, min_words: int = MIN_WORDS, **simulation: Any
) -> Built:
    """Any further parameters are those of a simulation to run first."""
    from analysis.people.rehearsing import simulate
    from analysis.report.build import write_report

    study = Study.objects.get(pk=study_id)
    if simulation:
        simulate(study, Actor.of(run.owner), **simulation, progress=run.progress)
    before = stamp(study, simulated)
    report = write_report(study, run.folder, simulated, min_words, run.progress)
    (run.folder / BODY).write_text(report.body, "utf-8")
    with zipfile.ZipFile(run.folder / ARCHIVE, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in report.files:
            archive.write(path, path.relative_to(run.folder))
    # The one before stays until the next, so that the tab is never empty while this one ends.
    for old in reports(study, simulated).filter(state=Job.State.DONE)[1:]:
        remove(old)
    downloads = [path.name for path in reversed(report.files) if path.parent == run.folder]
    return {**_back_to(study, simulated), "stamp": before, "downloads": [ARCHIVE, *downloads]}


@work("clear_rehearsal")
def clear_rehearsal(run: Run, study_id: int) -> Result:
    from analysis.people.rehearsing import clear_simulation

    study = Study.objects.get(pk=study_id)
    clear_simulation(study, Actor.of(run.owner), run.progress)
    for old in reports(study, simulated=True).exclude(state__in=Job.ACTIVE):
        remove(old)
    return _back_to(study, simulated=True)


def reports(study: Study, simulated: bool) -> QuerySet[Job]:
    """The study's report jobs, whoever started them, newest first."""
    jobs = build_report.jobs().filter(scope=study.job_scope)
    return jobs.filter(params__simulated=simulated).order_by("-created_at")


def stamp(study: Study, simulated: bool) -> str:
    """Changes when people start, finish, withdraw or are excluded, or the words change."""
    people = study.participants.people(simulated)
    state = [
        people.aggregate(Count("pk"), gone=Count("pk", filter=Q(withdrawn_at__isnull=False))),
        study.stimuli.ngram_ratings.count(),
        people.finished().aggregate(Count("pk"), Sum("pk")),
        people.usable().aggregate(Count("pk"), Sum("pk")),
        list(
            Option.objects.filter(question__stimuli=study.stimuli_id).order_by("pk").values("word")
        ),
    ]
    return hashlib.sha256(repr(state).encode()).hexdigest()


def _back_to(study: Study, simulated: bool) -> Result:
    return go_to("results:rehearsal" if simulated else "results:report", study.slug)
