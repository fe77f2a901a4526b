"""What goes on each screen, for the live pages and for the ethics packet alike."""

from datetime import datetime
from typing import Any, NamedTuple

from predictor.media.presenting import Presented, has_sound
from predictor.sense.media.tones import COUNTS
from predictor.sense.questions import Asked, Task
from sense_study.survey.language import say, speaking, written_date
from sense_study.survey.models import Study
from sense_study.survey.pages import browser
from sense_study.survey.recruitment import endings, recruiters
from sense_study.survey.recruitment.endings import Outcome
from sense_study.survey.recruitment.sites import Person, site_of
from sense_study.survey.running import content, listening

# With no id in the link, whoever meets these could be someone who typed it earlier.
_MAY_HAVE_BEGUN = (Outcome.DECLINED, *endings.NO_ROOM)
BEEPS_OFFERED = range(1, max(COUNTS) + 2)
UNDATED = {"day": "…", "time": "…"}


class Question(NamedTuple):
    """All that a page says of a question. It holds no spelling that is hidden."""

    task: Task
    prompt: str
    picks: int
    labels: tuple[str, ...]
    items: tuple[Presented | None, ...]
    """By slot: the cue if there is one, and then the options in the order shown."""
    language: str
    """The items', if it is not the page's."""

    @classmethod
    def of(cls, asked: Asked, shown: content.Content) -> "Question":
        media, language = shown.media, shown.words_language
        if asked.prompt == shown.check.prompt:  # Its words are not the items.
            media, language = {}, ""
        words = asked.cue, *asked.words
        items = tuple((media.get(word) or Presented(word)) if word else None for word in words)
        return cls(asked.task, asked.prompt, asked.picks, asked.labels, items, language)


def invitation(study: Study, has_id: bool) -> dict[str, Any]:
    """The consent page."""
    current, field = study.consents.first(), None if has_id else id_field(study)
    site = site_of(study)
    return {
        "study": study,
        "consent": current,
        "id_field": field,
        "has_sound": has_sound(study.stimuli),
        "without_id": "" if has_id else site.say(site.without_id),
        "cookie_days": browser.DAYS if (has_id or field) and browser.lasts(current) else 0,
    }


def id_field(study: Study) -> dict[str, str] | None:
    site, name = site_of(study), recruiters.PLATFORMS[study.recruiter].parameter
    return {"label": site.say(site.id_label), "name": name} if site.id_label else None


def question(asked: Question) -> dict[str, Any]:
    """A control's value is its place on the screen, which says nothing about the item.

    Call it while `speaking`.
    """
    present = list(filter(None, asked.items))
    cue, *options = (
        item and item._asdict() | {"slot": slot, "number": slot if len(present) > 1 else 0}
        for slot, item in enumerate(asked.items)
    )
    return asked.task.page(asked.labels, say) | {
        "asked": asked,
        "presses": asked.task.presses(asked.picks),
        "cue": cue,
        "options": [(str(place), option) for place, option in enumerate(options)],
        "sounds": sum(bool(item.sound) for item in present),
        "pictures": any(item.picture for item in present),
    }


def sound_check(sound: str, checks: str) -> dict[str, Any]:
    right = len(checks) - len(checks.rstrip(listening.RIGHT))
    return {
        "item": {"sound": sound},
        "sounds": 1,
        "round": len(checks),
        "number": right + 1,
        "rounds": listening.IN_A_ROW,
        "missed": checks.endswith(listening.WRONG),
        "tries": listening.tries_left(checks),
        "counts": BEEPS_OFFERED,
    }


def unable(study: Study, person: Person) -> dict[str, Any]:
    """For someone who cannot hear the sounds or load the pictures."""
    site = site_of(study)
    told = {"has_sound": has_sound(study.stimuli), "give_up": site.say(site.when_refused)}
    return withdrawing(study, Outcome.UNABLE, person) | told


def background(study: Study, answered: int) -> dict[str, Any]:
    return {
        "questions": content.background_questions(study.background_questions),
        "longest": content.MAX_BACKGROUND_ANSWER,
        "answered": answered,
    }


def ending(study: Study | None, outcome: Outcome, person: Person, mask: str = "") -> dict[str, Any]:
    """The text with the key `mask` replaces the code, and the link is disarmed."""
    with speaking(study):
        told = endings.ending(study, outcome, person)
        context: dict[str, Any] = {"ending": told.masked(say(mask)) if mask else told}
    if study:
        refused = outcome in endings.NO_ROOM
        context |= {"study": study, "consent": study.consents.first(), "refused": refused}
        if outcome in _MAY_HAVE_BEGUN and not person.recruiter_id:
            context["id_field"] = id_field(study)
    return context


def agreed_at(study: Study, moment: datetime | None) -> dict[str, str]:
    with speaking(study):
        return {"day": written_date(moment), "time": f"{moment:%H:%M:%S %Z}"} if moment else UNDATED


def withdrawing(study: Study, outcome: Outcome, person: Person) -> dict[str, Any]:
    site, finished = site_of(study), outcome == Outcome.FINISHED_AND_WITHDREW
    return {
        "consent": study.consents.first(),
        "we_keep": endings.ending(study, outcome, person).we_keep,
        "first": site.say(site.before_finisher_withdraws) if finished else "",
    }
