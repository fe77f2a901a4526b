"""Choosing a draft's language, and putting its pages in the researcher's own words."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db import transaction

from predictor.media.presenting import has_pictures, has_sound
from predictor.sense.errors import SenseError
from predictor.sense.texts import Text
from sense_study.survey.language.codes import SHIPPED, check_code, is_shipped, name_of, primary
from sense_study.survey.language.slots import Slot, check_distinct, slots_of
from sense_study.survey.language.texts import PARTICULAR, SHARED, answering, entering, recruiters
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.renewing import renew_texts, still_in

_MOST_TOLD = 10


class Page(NamedTuple):
    title: str
    slots: list[Slot]
    met: bool
    """Whether this study's participants can meet it."""


def pages_of(study: Study) -> list[Page]:
    """Every text once, with the pages that this study has first."""
    met, seen, pages = _met(study), set[Text](), []
    for has in (True, False):
        for title, texts in (SHARED | PARTICULAR).items():
            if (title in SHARED or texts in met) == has:
                fresh = [text for text in texts if text not in seen]
                pages.append(Page(title, slots_of(fresh, study.language), has))
                seen.update(fresh)
    return pages


def _met(study: Study) -> list[tuple[Text, ...]]:
    sound, pictures, site = has_sound(study.stimuli), has_pictures(study.stimuli), study.recruiter
    has = {
        study.stimuli.task.texts: True,
        answering.MEDIA: sound or pictures,
        answering.SOUNDS: sound,
        answering.PICTURES: pictures,
        answering.BACKGROUND: study.background_questions.strip(),
        recruiters.PANELS: site in (Study.Recruiter.PROLIFIC, Study.Recruiter.CLOUDRESEARCH),
        recruiters.PROLIFIC: site == Study.Recruiter.PROLIFIC,
        recruiters.CONNECT: site == Study.Recruiter.CLOUDRESEARCH,
        recruiters.SONA: site == Study.Recruiter.SONA,
        entering.TRYING: study.is_demo,
    }
    return [texts for texts, there in has.items() if there]


def slots_by_name(study: Study) -> dict[str, Slot]:
    return {slot.name: slot for page in pages_of(study) for slot in page.slots}


def untranslated(study: Study) -> list[str]:
    """The names of the texts that this study's participants would meet in English."""
    if is_shipped(study.language):
        return []
    own, met = study.wording.own, (page for page in pages_of(study) if page.met)
    return [slot.name for page in met for slot in page.slots if slot.name not in own]


def english_left(study: Study) -> str:
    """Or what is left of a language that the study had before, as a filled-in form is."""
    left = {name: still_in(study, code) for code, name in SHIPPED.items()}
    if count := len(untranslated(study)):
        left["English"].insert(0, f"{count} of the pages’ texts")
    told = " ".join(f"Still in {name}: {', '.join(each)}." for name, each in left.items() if each)
    return told and f"The study’s language is {name_of(study.language)}. {told}"


def language_problems(study: Study) -> list[str]:
    """Why a draft cannot open."""
    if study.english_allowed or study.may_have_been_seen() or not (left := english_left(study)):
        return []
    return [f"{left} Translate what is left, or allow it where you set the language."]


@transaction.atomic
def change_language(study: Study, actor: Actor, typed: str) -> None:
    """Rewordings stay with their language, so changing back finds them again."""
    lock_draft(study)
    was, study.language = study.language, check_code(typed)
    if study.language != was:
        study.english_allowed &= primary(was) == primary(study.language)
        study.save(update_fields=["language", "english_allowed"])
        audit(study, actor, "changed language", f"From {was} to {study.language}")
        renew_texts(study, was, actor)


@transaction.atomic
def allow_english(study: Study, actor: Actor, allowed: bool) -> None:
    lock_draft(study)
    if study.english_allowed != allowed:
        study.english_allowed = allowed
        study.save(update_fields=["english_allowed"])
        audit(study, actor, "allowed English" if allowed else "disallowed English")


@transaction.atomic
def reword(study: Study, actor: Actor, typed: Mapping[str, str]) -> int:
    """Save all of these or none, and count the changes. An empty text brings back the usual one."""
    lock_draft(study)
    slots, before = slots_by_name(study), study.wording.own
    own, problems = dict(before), []
    for name, text in typed.items():
        try:
            if name not in slots:
                raise SenseError("No text has this key.")
            own[name] = slots[name].checked(text)
        except SenseError as error:
            problems.append(f"{name[:60]}: {error}")
    if problems:
        more = [f"There are {len(problems) - _MOST_TOLD} more."] * (len(problems) > _MOST_TOLD)
        raise SenseError(" ".join(["Nothing was saved.", *problems[:_MOST_TOLD], *more]))
    changed = [name for name in typed if own[name] != before.get(name, "")]
    own = {name: text for name, text in own.items() if text}
    check_distinct(study.language, own)
    if changed:
        study.rewordings = study.rewordings | {primary(study.language): own}
        study.save(update_fields=["rewordings"])
        audit(study, actor, "reworded texts", ", ".join(changed))
    return len(changed)


def lock_draft(study: Study) -> None:
    study.lock()
    if study.may_have_been_seen():
        raise SenseError(
            "People may have seen the texts, so they are fixed. Change them in a copy."
        )
