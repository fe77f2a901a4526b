"""How long a consent form says that its study takes."""

import re
from functools import cache

from django.utils.translation import gettext, ngettext

from sense_study.survey.language import SHIPPED, speaking

LEEWAY = 0.2
"""How far from the estimate, as a share of it, "about" still holds. A minute out always does."""

# Outside English "one" is the article too, and "take a minute" gives no length.
_WORDS = (
    "two three four five six seven eight nine ten fifteen twenty",
    "zwei drei vier fünf sechs sieben acht neun zehn fünfzehn zwanzig",
    "dos tres cuatro cinco seis siete ocho nueve diez quince veinte",
    "deux trois quatre cinq six sept huit neuf dix quinze vingt",
    "due tre quattro cinque sei sette otto nove dieci quindici venti",
    "twee drie vier vijf zes zeven acht negen tien vijftien twintig",
)
_SPELLED = {"one": 1} | {
    word: number
    for words in _WORDS
    for word, number in zip(words.split(), [*range(2, 11), 15, 20], strict=True)
}
_NUMBER = rf"(?:\d{{1,4}}(?:[.,]\d)?|{'|'.join(_SPELLED)})"
_UNIT = r"(?P<unit>[\s-]?min(?:s|uut|ut\w{0,2}|ütig\w{0,2})?)\b"
_ANY = re.compile(
    rf"(?<![\w.,-])(?<!a y )(?:\d+ ?[-–] ?|{_NUMBER} (?:to|bis|a|à|tot) )?"
    rf"(?P<most>{_NUMBER}){_UNIT}",
    re.IGNORECASE,
)


@cache
def _templates() -> re.Pattern[str]:
    """The figure in the template's own sentence, in each language and as 0.1.0 had it."""
    leads = ["short lists, which takes about "]
    for language in SHIPPED:
        with speaking(language):
            ours = gettext(
                "You will answer a series of short questions, which takes about %(length)s."
            )
        leads.append(ours.partition("%")[0][-35:])
    behind = "|".join(f"(?<={re.escape(lead)})" for lead in leads)
    return re.compile(rf"(?:{behind})(?P<most>\d{{1,4}}){_UNIT}")


def in_words(minutes: int, language: str = "en") -> str:
    with speaking(language):
        return ngettext("%(minutes)s minute", "%(minutes)s minutes", minutes) % {"minutes": minutes}


def _most(stated: re.Match[str]) -> float:
    most = stated["most"]
    return float(most.replace(",", ".")) if most[0].isdigit() else _SPELLED.get(most.lower(), 0)


def misstated(text: str, minutes: int) -> re.Match[str] | None:
    """Where `text` gives a length that is untrue of a study of `minutes`.

    The template's figure is ours, so it must be right. In her own words, a researcher may allow
    people longer, and the longest time that she mentions is taken to be the study's.
    """
    leeway = max(1, LEEWAY * minutes)
    if stated := _templates().search(text):
        return stated if abs(_most(stated) - minutes) > leeway else None
    stated = max(_ANY.finditer(text), key=_most, default=None)
    return stated if stated and minutes - _most(stated) > leeway else None


def restated(text: str, minutes: int, language: str = "en") -> str:
    """`text` with an untrue length put right. Her word for minutes stays if its number does."""
    if not (stated := misstated(text, minutes)):
        return text
    kept = stated["unit"].startswith("-") or 1 not in (minutes, _most(stated))
    length = f"{minutes}{stated['unit']}" if kept else in_words(minutes, language)
    return text[: stated.start()] + length + text[stated.end() :]
