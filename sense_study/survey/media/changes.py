"""What every change to a study's media shares, and the small ones."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from predictor.media.naming import unname_files
from predictor.media.stored import drop_media, media_of
from predictor.models import Item
from predictor.sense.errors import SenseError
from predictor.sense.media.kinds import KINDS, Wanted
from predictor.sense.wording import listed
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.renewing import keep_up
from sense_study.survey.studies.wording import worded

FIXED = "People may have met these items, so they are fixed. To change one, copy the study."


def check_draft(study: Study) -> None:
    if study.frozen:
        raise SenseError(FIXED)


@contextmanager
def changing(study: Study) -> Iterator[None]:
    """The study cannot open meanwhile. Texts that nobody has edited keep up with its items."""
    with transaction.atomic():
        study.lock()
        before = {} if study.frozen else worded(study.stimuli, study.language)
        yield
        keep_up(study, before)


def item_of(study: Study, word: str) -> Item:
    if item := study.stimuli.items.filter(word=word).first():
        return item
    raise SenseError(f"{word!r} is not one of this study's words.")


def show_spelling(study: Study, actor: Actor, shown: bool) -> str:
    with changing(study):
        if study.stimuli.show_spelling != shown:
            check_draft(study)
            study.stimuli.show_spelling = shown
            study.stimuli.save(update_fields=["show_spelling"])
            audit(study, actor, "showed the spelling" if shown else "hid the spelling")
    return f"The spelling is {'shown' if shown else 'hidden'} beside a sound or a picture."


def remove_files(
    study: Study, actor: Actor, words: Sequence[str], kinds: Sequence[str] = KINDS
) -> str:
    """They are then missing, until others are uploaded or spoken."""
    with changing(study):
        check_draft(study)
        media, items = media_of(study.stimuli), [item_of(study, word) for word in words]
        wanted = dict.fromkeys(Wanted(kind, getattr(i, kind)) for i in items for kind in kinds)
        if not (rows := [media[name] for name in wanted if name in media]):
            raise SenseError(f"There is no file to remove for {listed(words, 10)}.")
        drop_media(rows)
        names = listed([row.name for row in rows], 20)
        audit(study, actor, "removed media", names)
    return f"Removed, and now missing: {names}."


def back_to_writing(study: Study, actor: Actor) -> str:
    with changing(study):
        check_draft(study)
        if not (count := unname_files(study.stimuli)):
            raise SenseError("No item has a sound or a picture that is named after its word.")
        audit(study, actor, "went back to written words", f"Items: {count:,}")
    return f"Removed the files that were named after their words. Items: {count:,}."
