"""Reports that a worker builds for the admin."""

import zipfile
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from analysis.stats.defaults import MIN_WORDS
from analysis.work.stamp import Stamped, stamp
from predictor.jobs import Result, Run, enqueue, go_to, remove, work
from predictor.models import Job
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor, Role, needs

BODY, ARCHIVE = "body.html", "results.zip"


class Built(Stamped):
    downloads: list[str]
    variables: list[str]
    """What can be a predictor, which takes too long to find for each view of the form."""


@work("report", holds_answers=lambda job: True, refusal=needs(Role.VIEWER), shared=True)
def build_report(run: Run, study_id: int, **options: Any) -> None:
    _build(run, Study.objects.get(pk=study_id), False, **options)


@work("rehearsal", refusal=needs(Role.VIEWER), shared=True)
def build_rehearsal(run: Run, study_id: int, **options: Any) -> None:
    _build(run, Study.objects.get(pk=study_id), True, **options)


def _build(
    run: Run,
    study: Study,
    simulated: bool,
    min_words: int = MIN_WORDS,
    predictors: Sequence[str] = (),
) -> None:
    from analysis.report.build import write_report

    before = stamp(study, simulated)
    report = write_report(study, run.folder, simulated, min_words, run.progress, predictors)
    (run.folder / BODY).write_text(report.body, "utf-8")
    with zipfile.ZipFile(run.folder / ARCHIVE, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in report.files:
            archive.write(path, path.relative_to(run.folder))
    downloads = [path.name for path in reversed(report.files) if path.parent == run.folder]
    built: Built = {
        **_back_to(study, simulated),
        "stamp": before,
        "downloads": [ARCHIVE, *downloads],
        "variables": report.variables,
    }
    with run.landing(built)():
        study.lock()  # before any job's row, as a withdrawal does, or the two could deadlock
        remove(
            reports(study, simulated).filter(state=Job.State.DONE), "A newer report replaced it."
        )


@work("simulate", refusal=needs(Role.EDITOR))
def simulate_people(
    run: Run,
    study_id: int,
    min_words: int = MIN_WORDS,
    predictors: Sequence[str] = (),
    **settings: Any,
) -> None:
    """Its report is a job of its own, because the people are stored whatever becomes of that."""
    from analysis.people.rehearsing import simulate

    actor = Actor.of(run.owner)
    study = actor.study(Role.EDITOR, pk=study_id)

    def on_to_the_report() -> Result:
        title = f"Report on the new simulation of {study.slug}"
        # With the effect put on a variable, that is the one to test.
        tested = [name] if (name := settings.get("predictor")) else list(predictors)
        params = {"study_id": study_id, "min_words": min_words, "predictors": tested}
        job = enqueue(build_rehearsal, title, params, owner=run.owner, scope=study.job_scope)
        return go_to("jobs:detail", job.pk)

    simulate(
        study, actor, **settings, progress=run.progress, last_step=run.landing(on_to_the_report)
    )


@work("clear_rehearsal", refusal=needs(Role.EDITOR))
def clear_rehearsal(run: Run, study_id: int) -> None:
    from analysis.people.rehearsing import clear_simulation

    actor = Actor.of(run.owner)
    study = actor.study(Role.EDITOR, pk=study_id)

    def cleared() -> Result:
        remove(reports(study, simulated=True), "The simulation was cleared.")
        return _back_to(study, simulated=True)

    clear_simulation(study, actor, run.landing(cleared))


def reports(study: Study, simulated: bool) -> QuerySet[Job]:
    """The study's report jobs, whoever started them, newest first."""
    return (build_rehearsal if simulated else build_report).jobs().filter(scope=study.job_scope)


def _back_to(study: Study, simulated: bool) -> Result:
    return go_to("results:rehearsal" if simulated else "results:report", study.slug)
