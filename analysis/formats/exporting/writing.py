"""Writing an export, and recording that it was made."""

import io
from typing import Any, BinaryIO

from analysis.formats.design_file import write_design, write_ngram_ratings
from analysis.formats.exporting.bundle import write_bundle
from analysis.formats.exporting.kinds import FORMATS, OPTIONS, check_options
from analysis.formats.exporting.long_table import write_long
from analysis.formats.exporting.records import Export
from analysis.formats.qualtrics.export import write_qualtrics
from analysis.formats.qualtrics.qsf import write_qsf
from analysis.stats.wording import counted
from predictor.sense.errors import SenseError
from sense_study.survey.studies.access import Role, visible_studies
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.consent import consent_problems

_TEXT_WRITERS = {
    "qualtrics": write_qualtrics,
    "long": write_long,
    "qsf": write_qsf,
    "design": lambda out, export: write_design(out, export.study),
    "ngrams": lambda out, export: write_ngram_ratings(out, export.study),
}


def write_export(out: BinaryIO, export: Export, name: str, user: Any = None) -> str:
    """Write the format of that name, and say who is in it. `user` is None on the command line."""
    study = export.study
    chosen = [option for option in OPTIONS if getattr(export, option)]
    check_options(name, chosen)
    role = Role.OWNER if export.recruiter_ids else Role.EDITOR
    if user and not visible_studies(user, role).filter(pk=study.pk).exists():
        raise SenseError(f"This export needs the {role.label.lower()} role in the study.")
    # First, because an export that breaks off has still given something away.
    audit(study, user, "exported", ", ".join([name, *chosen]).replace("_", " "))
    if name == "bundle":
        write_bundle(out, export)
    else:
        text = io.TextIOWrapper(out, "utf-8", newline="")
        try:
            _TEXT_WRITERS[name](text, export)
        finally:
            text.detach()
    if name == "qsf" and consent_problems(study.consents.first()):
        return "The consent form is not ready: finish it here or in Qualtrics before you recruit."
    return _who(export) if FORMATS[name].has_people else ""


def _who(export: Export) -> str:
    count = export.people.count()
    if export.simulated:
        return f"It holds {counted(count, 'simulated person', 'simulated people')}."
    if not count and export.study.participants.people(simulated=True).exists():
        return "It holds nobody: the study has only simulated people (--simulated)."
    included = export.people.usable().count()
    return f"It holds {counted(count, 'person', 'people')}; the analysis includes {included:,}."
