"""What a researcher can reword, and what her wording must keep."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_PROMPT_LENGTH
from predictor.sense.questions import TASKS
from predictor.sense.texts import PLACEHOLDER, Text
from sense_study.survey.language.active import Wording, check_of, say, slot, speaking, usual
from sense_study.survey.language.codes import plural_forms

# A participant, and whoever reads a Qualtrics export, must be able to tell these apart.
_OPPOSITES = (("consent.agree", "consent.decline"), ("best_worst.most", "best_worst.least"))


class Slot(NamedTuple):
    """A text, or one of its plural forms."""

    name: str
    text: Text
    counts: tuple[int, ...]
    """Those that take this form."""
    usual: str

    @property
    def english(self) -> str:
        return self.text.english if self.counts[:1] in ((), (1,)) else self.text.plural

    @property
    def note(self) -> str:
        some = ", ".join(map(str, self.counts[:4])) + "…" * (len(self.counts) > 4)
        return f"{some and f'Where the number is {some}.'} {self.text.note}".strip()

    def checked(self, typed: str) -> str:
        """Tidied. No-break spaces stay, since French needs them."""
        wording = re.sub(r"[ \t\r\n]+", " ", unicodedata.normalize("NFC", typed)).strip()
        if not wording:
            return ""
        if len(wording) > MAX_PROMPT_LENGTH:
            raise SenseError(f"This is over the limit of {MAX_PROMPT_LENGTH:,} characters.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in wording):
            raise SenseError("This holds a control character, which a page cannot show.")
        self._check_placeholders(wording)
        if "[" in self.english and not re.fullmatch(r"[^][]*\[ *[^][ ][^][]*\][^][]*", wording):
            raise SenseError("Put one pair of [square brackets] around the words that stand out.")
        return wording

    def _check_placeholders(self, wording: str) -> None:
        needed = set(PLACEHOLDER.findall(self.english))
        allowed = needed | ({"count"} if self.counts else set())
        if len(self.counts) == 1:  # "One more try" needs no figure.
            needed -= {"count"}
        for found in re.findall(r"\{[^{}]*\}|[{}]", wording):
            if found[1:-1] not in allowed:
                can = f"only {_listed(allowed)}" if allowed else "no placeholder in curly brackets"
                raise SenseError(f"“{found[:40]}” cannot be filled in. This text takes {can}.")
        if missing := needed - set(PLACEHOLDER.findall(wording)):
            raise SenseError(f"Keep {_listed(missing)}, which the page fills in.")


def _listed(names: Iterable[str]) -> str:
    return " and ".join(f"{{{name}}}" for name in sorted(names))


def slots_of(texts: Iterable[Text], language: str) -> list[Slot]:
    with speaking(language):
        return [
            Slot(slot(text, language, first), text, counts, usual(text, first))
            for text in texts
            for counts in (plural_forms(language) if text.plural else [()])
            for first in counts[:1] or [1]
        ]


def check_distinct(language: str, own: Mapping[str, str]) -> None:
    wording = Wording(language, frozenset(own.items()))
    with speaking(wording):
        groups = [tuple(map(say, pair)) for pair in _OPPOSITES]
    for words in groups + [check_of(task(), wording).words for task in TASKS.values()]:
        folded = [word.casefold() for word in words]
        if same := [word for word in words if folded.count(word.casefold()) > 1]:
            raise SenseError(f"Two answers on one page would both read “{same[0]}”. Change one.")
