"""Morphological families. `wrist`, `wristband` and `wristwatch` are one piece of evidence."""

import re
from collections.abc import Collection, Iterator

from predictor.sense.words.languages import Language

SHORTEST_ROOT = 3
# A word this long is rarely the start or the end of another by accident.
_SURE_ROOT = 5


def one_per_family(words: Collection[str], ending: bool, language: Language) -> list[str]:
    """The shortest word of each family whose members begin alike, or else end alike.

    Which word stands for a family never depends on its ratings.

    >>> from predictor.sense.words.languages import ENGLISH
    >>> words = ["wrap", "wrapper", "wrapping", "unwrap", "ball", "foot", "football"]
    >>> one_per_family(words, False, ENGLISH)
    ['ball', 'foot', 'wrap', 'unwrap']
    >>> one_per_family(words, True, ENGLISH)
    ['ball', 'foot', 'wrap', 'wrapper', 'wrapping']
    """
    known = set(words)
    ordered = sorted(known, key=lambda word: (len(word), word))
    bases = _bases_at_end if ending else _bases_at_start
    root: dict[str, str] = {}
    for word in ordered:
        found = list(bases(word, known, language))
        root[word] = next((root[base] for base in found if base in root), None) or next(
            (base for base in found if _is_bound_root(base, word, known, ending, language)), word
        )
    first: dict[tuple[str, str], str] = {}
    stems = language.stems([root[word] for word in ordered])
    for word, stem in zip(ordered, stems, strict=True):
        first.setdefault((stem, word[-2:]) if ending else (stem[: _SURE_ROOT + 1], ""), word)
    return list(first.values())


def affixed(words: Collection[str], ending: bool, language: Language) -> list[bool]:
    """Whether each word starts with an ordinary prefix, or ends in such a suffix."""
    root = "." * SHORTEST_ROOT
    if not (affixes := "|".join(language.suffixes if ending else language.prefixes)):
        return [False] * len(words)
    pattern = f"{root}(?:{affixes})$(?<!oss|ass|iss|uss)" if ending else f"^(?:{affixes}){root}"
    return [bool(found) for found in map(re.compile(pattern).search, words)]


def _is_bound_root(base: str, word: str, known: set[str], ending: bool, language: Language) -> bool:
    """Whether the rest of the word is a word, as with the `ware` of `glassware` and `cookware`."""
    rest = word.removesuffix(base) if ending else word.removeprefix(base)
    is_word = rest in known and rest not in language.suffixes
    return is_word and min(len(base), len(rest)) > SHORTEST_ROOT


def _bases_at_start(word: str, known: set[str], language: Language) -> Iterator[str]:
    for cut in range(SHORTEST_ROOT, len(word)):
        base, rest = word[:cut], word[cut:]
        if rest in language.suffixes:
            if rest[0] in language.vowels:
                yield from (base + vowel for vowel in language.lost_vowels)
            yield base
            if base[-1] == base[-2]:
                yield base[:-1]  # wrap(p)-er
            if base[-1] in language.changed_letters:
                yield base[:-1] + language.changed_letters[base[-1]]
        elif len(rest) >= SHORTEST_ROOT and (rest in known or cut >= _SURE_ROOT):
            yield base


def _bases_at_end(word: str, known: set[str], language: Language) -> Iterator[str]:
    for cut in range(2, len(word) - SHORTEST_ROOT + 1):
        start, base = word[:cut], word[cut:]
        sure = len(base) >= _SURE_ROOT and cut >= SHORTEST_ROOT
        if base not in language.suffixes and (start in language.prefixes or start in known or sure):
            yield base
