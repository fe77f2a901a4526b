"""How long a study takes, and how long its consent form says that it does."""

import re

from django.db.models import Avg

from predictor.media.presenting import has_sound
from predictor.models import StimulusSet
from predictor.sense.media.kinds import SOUND
from predictor.stimuli import asked_in
from sense_study.survey.models import Study
from sense_study.survey.running.content import background_questions, page_count

BACKGROUND_SECONDS, SOUND_CHECK_SECONDS, PLAY_SECONDS = 15, 30, 1
_SAMPLE = 100
LEEWAY = 0.2
"""How far from the estimate, as a share of it, "about" still holds. A minute out always does."""

_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_SPELLED = {word: n for n, word in enumerate(_WORDS, 1)} | {"fifteen": 15, "twenty": 20}
_NUMBER = rf"(?:\d{{1,4}}(?:\.\d)?|{'|'.join(_SPELLED)})"
_TEMPLATES = re.compile(
    r"(?:(?<=short lists, which takes about )|(?<=short questions, which takes about ))"
    r"(?P<most>\d{1,4}) minutes?"
)
_ANY = re.compile(
    rf"(?<![\w.-])(?:\d+ ?[-–] ?|{_NUMBER} to )?(?P<most>{_NUMBER})[ -]?min(?:ute)?s?\b",
    re.IGNORECASE,
)


def estimated_minutes(study: Study) -> int:
    """For one person's questions, checks and background questions."""
    stimuli, check = study.stimuli, study.stimuli.task.check
    pages = page_count(study) - study.attention_checks
    seconds = (
        pages * _seconds_per_page(stimuli)
        + study.attention_checks * check.task.seconds(len(check.words), check.picks)
        + len(background_questions(study.background_questions)) * BACKGROUND_SECONDS
        + has_sound(stimuli) * SOUND_CHECK_SECONDS
    )
    return max(1, round(seconds / 60))


def _seconds_per_page(stimuli: StimulusSet) -> float:
    """With each sound played once. A large study is judged by questions from all through it."""
    count = stimuli.questions.count()
    some = stimuli.questions.filter(position__in=range(0, count, 1 + count // _SAMPLE))
    questions = asked_in(stimuli, some.values("pk")).values()
    met = [word for asked in questions for word in (*asked.words, asked.cue)]
    sounding = set(stimuli.items.exclude(sound="").values_list("word", flat=True))
    length = stimuli.media.filter(kind=SOUND).aggregate(mean=Avg("seconds"))["mean"] or 1
    listening = sum(word in sounding for word in met) * (length + PLAY_SECONDS)
    answering = sum(asked.task.seconds(len(asked.words), asked.picks) for asked in questions)
    return (answering + listening) / len(questions)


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
