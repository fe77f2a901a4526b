"""Writing an export, and recording that it was made."""

import io
from collections.abc import Callable
from typing import BinaryIO, TextIO

from analysis.formats.exporting.kinds import FORMATS, OPTIONS, check_options
from analysis.formats.exporting.long_table import write_long
from analysis.formats.exporting.norms import write_norms
from analysis.formats.exporting.records import Export
from analysis.formats.ngram_file import write_ngram_ratings
from analysis.formats.qualtrics.export import write_qualtrics
from analysis.formats.qualtrics.qsf import write_qsf
from predictor.sense.errors import SenseError
from predictor.sense.files.safe_csv import write_table
from predictor.sense.wording import counted
from sense_study.survey.studies.access import Actor, Role
from sense_study.survey.studies.audit import audit

_TEXT_WRITERS: dict[str, Callable[[TextIO, Export], str | None]] = {
    "qualtrics": lambda out, export: f"{write_qualtrics(out, export)} {_who(export)}".strip(),
    "long": write_long,
    "norms": write_norms,
    "qsf": write_qsf,
    "design": lambda out, export: write_table(out, export.design_file),
    "ngrams": lambda out, export: write_ngram_ratings(out, export.study),
}


def write_export(out: BinaryIO, export: Export, name: str, actor: Actor) -> str:
    """Write the format of that name, and say who is in it."""
    study = export.study
    chosen = [option for option in OPTIONS if getattr(export, option)]
    check_options(name, chosen)
    role = Role.OWNER if export.recruiter_ids else Role.EDITOR
    if not actor.studies(role).contains(study):
        raise SenseError(f"This export needs the {role.label.lower()} role in the study.")
    # First, because an export that breaks off has still given something away.
    audit(study, actor, "exported", ", ".join([name, *chosen]).replace("_", " "))
    remark = None
    if name == "bundle":
        from analysis.formats.exporting.bundle import write_bundle  # slow to import

        write_bundle(out, export)
    else:
        text = io.TextIOWrapper(out, "utf-8", newline="")
        try:
            remark = _TEXT_WRITERS[name](text, export)
        finally:
            text.detach()
    return remark or (_who(export) if FORMATS[name].has_people else "")


def _who(export: Export) -> str:
    count = export.people.count()
    if export.simulated:
        return f"It holds {counted(count, 'simulated person', 'simulated people')}."
    if not count and export.study.participants.people(simulated=True).exists():
        return "It holds nobody: the study has only simulated people, who are exported apart."
    included = export.people.usable().count()
    return f"It holds {counted(count, 'person', 'people')}; the analysis includes {included:,}."
