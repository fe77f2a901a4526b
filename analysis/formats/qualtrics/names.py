"""Which of some texts a cell or a label means. Qualtrics leaves markup in both."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

_MOST_READINGS = 50
_WORD = re.compile(r"\w+")


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _unmarked(text: str) -> str:
    return html.unescape(re.sub(r"<[^<>]*>", "", text))


def folded(text: str) -> str:
    return _tidy(text).casefold()


def plain(markup: str) -> str:
    """A label or an answer without markup and capitals."""
    return folded(_unmarked(markup))


def _places(texts: Iterable[str]) -> dict[str, int | None]:
    places: dict[str, int | None] = {}
    for at, text in enumerate(texts):
        places[text] = None if text in places or not text else at
    return places


class Names:
    """Capitals count only where they tell two texts apart.

    >>> names = Names(["Polish", "polish", "a, b", "<i>"])
    >>> [names.find(text) for text in ("<b>polish</b>", "POLISH", "A,  B", "<i>", "&lt;i&gt;")]
    [1, None, 2, 3, 3]
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self._exact = _places(texts)

    @cached_property
    def _loose(self) -> list[tuple[Callable[[str], str], dict[str, int | None]]]:
        return [(form, _places(map(form, self.texts))) for form in (_tidy, folded)]

    @cached_property
    def _phrases(self) -> dict[tuple[str, ...], str]:
        return {tuple(_WORD.findall(folded(text))): text for text in self.texts}

    @cached_property
    def _most_words(self) -> int:
        return max(map(len, self._phrases))

    def find(self, text: str) -> int | None:
        if text in self._exact:
            return self._exact[text]
        for reading in text, _unmarked(text):
            for form, places in self._loose:
                if (key := form(reading)) in places:
                    return places[key]
        return None

    def ending(self, label: str) -> int | None:
        """The text that ends a column's label. Either part of a label may hold hyphens."""
        endings = (label[dash.end() :].strip() for dash in re.finditer("[-–]", label))
        return next((at for at in map(self.find, (label, *endings)) if at is not None), None)

    def mentioned(self, label: str) -> set[str]:
        """The texts that stand as whole words anywhere in a label, less those inside another.

        >>> names = Names(["ice", "ice cream", "cold", "old"])
        >>> sorted(names.mentioned("Is <b>Ice cream</b> cold?"))
        ['cold', 'ice cream']
        """
        found, rest = set(), _WORD.findall(plain(label))
        while rest:
            starts = (tuple(rest[:size]) for size in range(self._most_words, 0, -1))
            phrase = next((each for each in starts if each in self._phrases), ())
            found |= {self._phrases[phrase]} if phrase else set()
            del rest[: len(phrase) or 1]
        return found

    def readings(self, cell: str, separator: str) -> list[tuple[int, ...]]:
        """The ways to read a list of these texts, which may themselves hold its separator.

        >>> Names(["a", "b", "a,b"]).readings("a,b", ",")
        [(2,), (0, 1)]
        """
        pieces = cell.split(separator)
        longest = 1 + max(text.count(separator) for text in self.texts)
        so_far: list[list[tuple[int, ...]]] = [[()]]
        for end in range(1, len(pieces) + 1):
            ways = [
                (*before, at)
                for start in range(max(0, end - longest), end)
                if so_far[start]
                and (at := self.find(separator.join(pieces[start:end]))) is not None
                for before in so_far[start]
                if at not in before
            ]
            so_far.append(ways[:_MOST_READINGS])
        return so_far[-1]


def list_clearly(texts: Sequence[str], separator: str) -> bool:
    """Whether every list of these has one reading: so it has if none begins, or ends, another.

    >>> list_clearly(["yes", "yes, please"], ","), list_clearly(["a", "b", "a,b"], ",")
    (True, False)
    """
    if not any(separator in text for text in texts):
        return True
    parts = [tuple(map(folded, text.split(separator))) for text in texts]
    cuts = [(own[:at], own[at:]) for own in parts for at in range(1, len(own))]
    return any(set(parts).isdisjoint(side) for side in zip(*cuts, strict=True))
