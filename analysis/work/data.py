"""The jobs behind the Data tab."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.urls import reverse

from analysis.formats.exporting.kinds import FORMATS
from analysis.formats.trials.roles import Pooled, Told
from predictor.jobs import Result, Run, go_to, remove, work
from predictor.models import Job
from predictor.sense.errors import SenseError
from predictor.sense.files.writing import replacing, write_whole
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor, Role, needs, study_named

if TYPE_CHECKING:
    import pandas as pd

    from analysis.formats.importing.contents import Import

_COLUMNS = "columns.json"


class Checked(Result):
    facts: list[tuple[str, str]]
    notes: list[str]
    adds: bool
    problem: str
    """What stands in the way, if saying which column is which may remove it."""
    open_roles: list[str]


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


@work(
    "check_import",
    personal=True,
    holds_answers=lambda job: any(map(job.upload, ("responses", "trials"))),
    keeps_uploads=True,
    refusal=needs(Role.EDITOR),
)
def check_files(run: Run, slug: str, hints: dict[str, str], told: Sequence[Any] = ()) -> Checked:
    from analysis.formats.trials.reading import columns_in, trial_cells

    found: Checked = {"facts": [], "notes": [], "adds": False, "problem": "", "open_roles": []}
    cells, columns = None, []
    if trials := run.upload("trials"):
        cells = trial_cells(trials, Told(*told), run.progress)
        columns = columns_in(cells, Told(*told), trials.name)
    # In a file, as its values may identify people, and backups leave this job's files out.
    write_whole(run.folder / _COLUMNS, json.dumps(columns))
    try:
        plan = _plan(run, run.upload, slug, hints, told, cells)
        plan.try_out(run.progress)
        found |= {
            "facts": list(plan.facts().items()),
            "notes": plan.notes,
            "adds": plan.adds_anything,
        }
    except SenseError as error:
        if not columns:
            raise
        found["problem"] = str(error)
        found["open_roles"] = [error.role] if isinstance(error, Pooled) else []
    return {**found, **go_to("data:confirm_import", run.pk)}


def columns_found(check: Job) -> list[list[Any]]:
    """Each column of the trials, as its name, its role and a few of its values."""
    path = check.folder / _COLUMNS
    return json.loads(path.read_text()) if path.exists() else []


@work("import", holds_answers=lambda job: job.active, refusal=needs(Role.EDITOR))
def import_files(
    run: Run, checked: str, slug: str, hints: dict[str, str], told: Sequence[Any] = ()
) -> None:
    check = Job.objects.filter(pk=checked).first()
    if check is None or check.state != Job.State.DONE:
        why = check.error if check else "Upload them again."
        raise SenseError(f"The uploaded files are no longer kept. {why}")
    plan = _plan(run, check.upload, slug, hints, told)

    def imported() -> Result:
        # A raw export may hold names and IP addresses.
        remove(Job.objects.filter(pk=checked), "The files were imported, and are not kept.")
        return {
            "message": "\n".join(f"{name}: {value}" for name, value in plan.facts().items()),
            "url": reverse("study:dashboard", args=[slug]),
            "link_text": "Go to the study",
        }

    plan.carry_out(Actor.of(run.owner), run.progress, run.landing(imported))


def _plan(
    run: Run,
    upload: Callable[[str], Path | None],
    slug: str,
    hints: dict[str, str],
    told: Sequence[Any],
    cells: "pd.DataFrame | None" = None,
) -> "Import":
    from analysis.formats.importing.files import plan_files
    from analysis.formats.qualtrics.response_file import Hints

    editable = Actor.of(run.owner).studies(Role.EDITOR)
    if Study.objects.filter(slug=slug).exclude(pk__in=editable).exists():
        raise SenseError(f"The name {slug!r} belongs to a study that you may not edit.")
    given = Hints(qsf=upload("qsf"), **hints)
    return plan_files(slug, upload, given, Told(*told), run.progress, cells)
