"""The questions of an import: those of a study that exists, or of a design file."""

from pathlib import Path

import pandas as pd

from analysis.formats.design_file import read_design
from analysis.formats.importing.contents import Import, close, same_design
from analysis.formats.ngram_file import read_ngram_ratings
from predictor.sense.errors import SenseError
from predictor.sense.files.downloads import file_hash
from predictor.sense.files.roles import File
from predictor.sense.provenance import StimuliRecord
from predictor.sense.questions.design import has_ratings, has_roles
from predictor.stimuli import design_table, ngram_table
from sense_study.survey.models import Study
from sense_study.survey.studies.access import study_named
from sense_study.survey.studies.creating import check_new_slug

MOST_PAGES = 100


def plan_design(slug: str, path: File | None) -> Import:
    if path is None or Study.objects.filter(slug=slug).exists():
        study = study_named(slug)
        stored = design_table(study.stimuli)
        if path and not same_design(read_design(path)[0], stored):
            raise SenseError(
                f"The study {slug!r} exists, with another design than {Path(path).name}. "
                "Choose a new name, or leave out the design to add responses to that study."
            )
        return Import(slug, study, stored, {}, study.questions_per_participant)
    check_new_slug(slug)
    design, _ = read_design(path)
    provenance: StimuliRecord = {"imported": {"design_sha256": file_hash(Path(path))}}
    return Import(slug, None, design, provenance, _share(design))


def _share(design: pd.DataFrame) -> int:
    """How many of a dimension's questions a person gets: the paper's 2, or all within reason."""
    counts = design.groupby("modality")["question"].nunique()
    if has_roles(design) and has_ratings(design):
        return min(2, int(counts.min()))
    return min(int(counts.max()), max(MOST_PAGES // len(counts), 1))


def add_ngram_ratings(plan: Import, path: File | None) -> None:
    if path is None:
        if plan.study is None and has_ratings(plan.design):
            plan.notes.append("Without n-gram ratings the report has no sublexical analysis.")
        return
    plan.ngram_ratings, _ = read_ngram_ratings(path, plan.design)
    if plan.study:
        stored = ngram_table(plan.study.stimuli)
        if len(stored) and not close(plan.ngram_ratings, stored.reindex_like(plan.ngram_ratings)):
            raise SenseError(
                f"The study has n-gram ratings already, and {Path(path).name} differs."
            )
