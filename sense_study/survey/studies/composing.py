"""A draft study from a researcher's own items, or from words drawn from a pool."""

from collections.abc import Callable
from typing import Any

from django.db import transaction

from predictor.media.stored import attach_media
from predictor.sense.composing.composition import Composition, prepare
from predictor.sense.composing.design import dealt
from predictor.sense.composing.drawing import with_ratings
from predictor.sense.media.checking import checked_media
from predictor.sense.media.kinds import wanted_in
from predictor.sense.progress import LastStep, Progress, silent
from predictor.sense.words.recognising import english_doubted
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.backstage import moving_studies, store_in_turns
from sense_study.survey.studies.creating import check_new_slug, create_study


def compose_study(
    slug: str,
    actor: Actor,
    asked: Composition,
    tell: Callable[[str], object],
    progress: Progress = silent,
    last_step: LastStep = transaction.atomic,
) -> Study:
    """`tell` gets what she should know, though nothing was refused. A refusal stores nothing."""
    check_new_slug(slug)
    items, plan, asks, labels, record = prepare(asked)
    with checked_media(asked.media, wanted_in(items.table), progress) as media:
        progress("Dealing the items", 0, 1)
        design, dealing = dealt(items.table, plan, asks, labels, asked.seed)
        record["composed"] |= dealing
        notes = media.notes()
        if not (asked.language or asked.pool):
            notes += english_doubted(items.table["word"].tolist())
        for note in notes:
            tell(note)
        with moving_studies():
            stimuli = store_in_turns(with_ratings(design) if asked.pool else design, None, record)
            stimuli.show_spelling = asked.show_spelling
            stimuli.save(update_fields=["show_spelling"])
            fields: dict[str, Any] = {
                "title": asked.title[:200],
                "questions_per_participant": plan.pages,
                "in_blocks": True,
            }
            with last_step():
                attach_media(stimuli, media)
                return create_study(slug, stimuli, actor, **fields)
