"""The questions of an import: those of a study that exists, or of a design file."""

from pathlib import Path

from analysis.formats.design_file import read_design, read_ngram_ratings
from analysis.formats.importing.contents import Import, close, same_design
from predictor.sense.errors import SenseError
from predictor.sense.files.downloads import file_hash
from predictor.sense.words.languages import ENGLISH
from predictor.sense.words.offensive import offensive
from predictor.stimuli import design_table, ngram_table
from sense_study.survey.models import Study
from sense_study.survey.studies.access import study_named
from sense_study.survey.studies.creating import check_new_slug


def plan_design(slug: str, path: Path | None) -> Import:
    if path is None or Study.objects.filter(slug=slug).exists():
        study = study_named(slug)
        stored = design_table(study.stimuli)
        if path and not same_design(read_design(path), stored):
            raise SenseError(
                f"The study {slug!r} exists, with another design than {path.name}. "
                "Choose a new name, or leave out the design to add responses to that study."
            )
        return Import(slug, study, stored, {}, study.questions_per_participant)
    check_new_slug(slug)
    design = read_design(path)
    fewest = int(design.groupby("modality")["question"].nunique().min())
    plan = Import(
        slug, None, design, {"imported": {"design_sha256": file_hash(path)}}, min(2, fewest)
    )
    if flagged := offensive(design["word"].unique().tolist(), ENGLISH):
        plan.notes.append(
            f"These words trip the filter for offensive words: {', '.join(flagged)}. "
            "They are kept, so look at them before anyone else sees them."
        )
    return plan


def add_ngram_ratings(plan: Import, path: Path | None) -> None:
    if path is None:
        if plan.study is None:
            plan.notes.append("Without n-gram ratings the report has no sublexical analysis.")
        return
    plan.ngram_ratings = read_ngram_ratings(path, plan.design)
    if plan.study:
        stored = ngram_table(plan.study.stimuli)
        if len(stored) and not close(plan.ngram_ratings, stored.reindex_like(plan.ngram_ratings)):
            raise SenseError(f"The study has n-gram ratings already, and {path.name} differs.")
