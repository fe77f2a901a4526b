"""A draft study that tests forms on people. `owner` is None on the command line."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from predictor.sense.models.store import DEFAULT_MODEL
from predictor.sense.phonesthemes.search import FORM_SETTINGS, PRESET
from predictor.sense.phonesthemes.stimuli import design_form_stimuli
from predictor.sense.pools.store import free_pool_name
from predictor.sense.progress import Progress, silent
from predictor.sense.selection.settings import Settings
from sense_study.survey.models import Study
from sense_study.survey.studies.creating import check_new_slug
from sense_study.survey.studies.designing import provenance_of, save_study

DEBRIEF = (
    "Thank you for taking part. This study asks whether the way a word begins or ends is enough to "
    "suggest a sense or a part of the body. A computer program made up the words. Some of them "
    "shared a beginning or an ending, and we compare how often people chose those and the others."
)


def design_form_study(
    slug: str,
    hypotheses: Sequence[str],
    settings: Settings = FORM_SETTINGS,
    model: str = DEFAULT_MODEL,
    owner: Any = None,
    progress: Progress = silent,
    title: str = "A study of made-up words",
) -> Study:
    """Words that had to be generated are kept as a pool, for vetoes to draw on."""
    check_new_slug(slug)
    design, pool = design_form_stimuli(hypotheses, settings, model, progress)
    ngram_ratings = pool.ngram_ratings(design["word"].tolist(), progress)
    if not pool.name:
        pool = pool.save(free_pool_name(slug))
    settings = replace(settings, modalities=design["modality"].unique().tolist())
    provenance = provenance_of(pool, settings)
    limits = {key: x for key, x in provenance["constraints"].items() if key != "high_elsewhere"}
    provenance |= {"preset": PRESET, "constraints": limits}
    fields = {"questions_per_participant": settings.per_participant, "debrief": DEBRIEF}
    return save_study(slug, design, ngram_ratings, provenance, owner, title=title, **fields)
