"""How long a study takes, and how long its consent form says that it does."""

import re

from sense_study.survey.models import Study
from sense_study.survey.running.content import background_questions, page_count

SECONDS_PER_QUESTION = 15
LEEWAY = 0.2
"""How far from the estimate, as a share of it, "about" still holds. A minute out always does."""

_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_SPELLED = {word: n for n, word in enumerate(_WORDS, 1)} | {"fifteen": 15, "twenty": 20}
_NUMBER = rf"(?:\d{{1,4}}(?:\.\d)?|{'|'.join(_SPELLED)})"
_TEMPLATES = re.compile(r"(?<=short lists, which takes about )(?P<most>\d{1,4}) minutes?")
_ANY = re.compile(
    rf"(?<![\w.-])(?:\d+ ?[-–] ?|{_NUMBER} to )?(?P<most>{_NUMBER})[ -]?min(?:ute)?s?\b",
    re.IGNORECASE,
)


def estimated_minutes(study: Study) -> int:
    """For one person's questions, attention checks and background questions."""
    asked = page_count(study) + len(background_questions(study.background_questions))
    return max(1, round(asked * SECONDS_PER_QUESTION / 60))


def in_words(minutes: int) -> str:
    return f"{minutes} minute{'s' * (minutes != 1)}"


def _most(stated: re.Match[str]) -> float:
    return _SPELLED.get(stated["most"].lower()) or float(stated["most"])


def misstated(text: str, minutes: int) -> re.Match[str] | None:
    """Where `text` gives a length that is untrue of a study of `minutes`.

    The template's figure is ours, so it must be right. In her own words, a researcher may allow
    people longer, and the longest time that she mentions is taken to be the study's.
    """
    leeway = max(1, LEEWAY * minutes)
    if stated := _TEMPLATES.search(text):
        return stated if abs(_most(stated) - minutes) > leeway else None
    stated = max(_ANY.finditer(text), key=_most, default=None)
    return stated if stated and minutes - _most(stated) > leeway else None


def restated(text: str, minutes: int) -> str:
    """`text` with an untrue length put right."""
    if not (stated := misstated(text, minutes)):
        return text
    length = f"{minutes}-minute" if stated[0].endswith("-minute") else in_words(minutes)
    return text[: stated.start()] + length + text[stated.end() :]
