"""Making a study."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from predictor.models import StimulusSet
from predictor.sense.errors import SenseError
from predictor.sense.provenance import language_code
from sense_study.survey.models import Study
from sense_study.survey.models.study import RULES
from sense_study.survey.running.flags import speeding_limit
from sense_study.survey.studies.access import Actor, Role
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.usual_prompts import translate_prompts
from sense_study.survey.studies.wording import worded

FROZEN_SETTINGS = (
    *("title", "instructions", "debrief", "questions_per_participant", "in_blocks"),
    *("attention_checks", "background_questions", "recruiter", *RULES),
)
"""What participants see and the exclusion rules, which are fixed once the study has opened."""

COPIED_SETTINGS = (
    *FROZEN_SETTINGS,
    *("quota", "hold_minutes", "credit_without_finishing"),
    *("language", "rewordings", "english_allowed"),
    *("hypothesis", "predictors", "expected_effect"),
)


def check_new_slug(slug: str) -> None:
    """Call before slow work, so that a bad name costs nothing."""
    try:
        Study._meta.get_field("slug").clean(slug, None)
    except ValidationError:
        raise SenseError(
            f"{slug!r} cannot name a study: use up to 50 unaccented letters, digits, "
            "hyphens and underscores."
        ) from None
    if Study.objects.filter(slug__iexact=slug).exists():
        raise SenseError(f"The name {slug!r} is taken. Choose another.")


@transaction.atomic
def create_study(
    slug: str,
    stimuli: StimulusSet,
    actor: Actor,
    prompts_in: Sequence[str] = ("en",),
    **fields: Any,
) -> Study:
    """A draft with texts that are true of these stimuli, by default in the words' language.

    Prompts are translated too, if they are the usual ones of a language in `prompts_in`.
    """
    check_new_slug(slug)
    language = fields["language"] = fields.get("language") or language_code(stimuli.provenance)
    texts = worded(stimuli, language)
    fields = {"speeding_ms": speeding_limit(stimuli)} | texts | fields
    fields["title"] = fields["title"] or texts["title"]
    study = Study.objects.create(slug=slug, stimuli=stimuli, **fields)
    for source in prompts_in:
        translate_prompts(stimuli, source, language)
    if actor.user_id:
        study.memberships.create(user_id=actor.user_id, role=Role.OWNER)
    audit(study, actor, "created")
    return study
