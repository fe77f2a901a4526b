"""The jobs behind the Data tab."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from django.urls import reverse

from analysis.formats.exporting.kinds import FORMATS
from analysis.formats.trials.roles import SEVERAL, Told
from analysis.work.uploads import FILES
from predictor.jobs import Result, Run, work
from predictor.models import Job
from predictor.previews import Summary, correction, preview, table_of
from predictor.sense.errors import SenseError
from predictor.sense.files.writing import replacing
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor, Role, needs, study_named

if TYPE_CHECKING:
    from analysis.formats.importing.contents import Import


def _exports_people(job: Job) -> bool:
    return FORMATS[job.params["name"]].has_people and "simulated" not in job.params["options"]


def _export_refusal(user: Any, job: Job) -> str:
    return needs(Role.OWNER if "recruiter_ids" in job.params["options"] else Role.EDITOR)(user, job)


@work("export", personal=True, holds_answers=_exports_people, refusal=_export_refusal)
def export_file(run: Run, slug: str, name: str, options: list[str]) -> Result:
    from analysis.formats.exporting.records import Export
    from analysis.formats.exporting.writing import write_export

    chosen: dict[str, Any] = dict.fromkeys(options, True)
    export = Export(study_named(slug), **chosen, progress=run.progress)
    file = f"{slug}{'-SIMULATED' * export.simulated}-{FORMATS[name].ending}"
    with replacing(run.folder / file) as draft, draft.open("wb") as out:
        remark = write_export(out, export, name, Actor.of(run.owner))
    return {
        "message": f"The export is ready. {remark}",
        "files": [file],
        "url": reverse("data:export", args=[slug]),
        "link_text": "Back to the study",
    }


def _has_answers(job: Job) -> bool:
    return any(map(job.upload, ("responses", "trials")))


@work("import", personal=True, holds_answers=_has_answers, refusal=needs(Role.EDITOR))
def import_files(run: Run, slug: str, hints: dict[str, str]) -> None:
    plan = _plan(run, slug, hints)

    def imported() -> Result:
        return {
            "message": "\n".join(f"{name}: {value}" for name, value in plan.facts().items()),
            "url": reverse("study:dashboard", args=[slug]),
            "link_text": "Go to the study",
        }

    plan.carry_out(Actor.of(run.owner), run.progress, run.landing(imported))


@preview(
    "check_import",
    import_files,
    "Import",
    FILES,
    holds_answers=_has_answers,
    refusal=needs(Role.EDITOR),
)
def check_files(run: Run, slug: str, hints: dict[str, str]) -> Summary:
    plan = _plan(run, slug, hints)
    plan.try_out(run.progress)
    notes = plan.notes if plan.adds_anything else [*plan.notes, "There is nothing new to add."]
    return Summary(list(plan.facts().items()), notes, plan.adds_anything)


def _plan(run: Run, slug: str, hints: dict[str, str]) -> "Import":
    from analysis.formats.importing.files import plan_files
    from analysis.formats.qualtrics.rows import Hints

    editable = Actor.of(run.owner).studies(Role.EDITOR)
    if Study.objects.filter(slug=slug).exclude(pk__in=editable).exists():
        raise SenseError(f"The name {slug!r} belongs to a study that you may not edit.")
    files: dict[str, Any] = {key: table_of(run, key, SEVERAL) for key in FILES}
    said = correction(run, "trials")
    if (trials := files["trials"]) and said.more.get("pooled"):
        files["trials"] = replace(trials, columns={"dimension": "", "cue": "", **trials.columns})
    scale = next((column.scale for column in said.columns if column.scale), None)
    told = Told(scale, said.more.get("dimension", ""))
    given = Hints(qsf=run.upload("qsf"), **hints | correction(run, "responses").more)
    return plan_files(slug, (files | {"media": run.upload("media")}).get, given, told, run.progress)
