"""Morphological families. `wrist`, `wristband` and `wristwatch` are one piece of evidence."""

import re
from collections.abc import Collection, Iterator

from predictor.sense.nonces.filters import stems

_PREFIXES = """
anti auto be co com con counter de dis em en ex extra fore hyper il im in inter ir mid mis multi
non out over post pre pro re semi sub super trans un under up
"""
_SUFFIXES = """
able age al ance ancy ant ary ate ation dom ed ee en ence ency ent er ery es ess est ette ful hood
ia ial ian ible ic ical ify ing ion ious ise ish ism ist ity ium ive ize less let like ly ment
ness off oid or ory ous out s ship sion some tion up ure ward wise y
"""
PREFIXES, SUFFIXES = frozenset(_PREFIXES.split()), frozenset(_SUFFIXES.split())

SHORTEST_ROOT = 3
# A word this long is rarely the start or the end of another by accident.
_SURE_ROOT = 5

_AFFIXED = {
    False: re.compile(f"^(?:{'|'.join(PREFIXES)}).{{{SHORTEST_ROOT}}}"),
    True: re.compile(f".{{{SHORTEST_ROOT}}}(?:{'|'.join(SUFFIXES)})$(?<!oss|ass|iss|uss)"),
}


def one_per_family(words: Collection[str], ending: bool) -> list[str]:
    """The shortest word of each family whose members begin alike, or else end alike.

    Which word stands for a family never depends on its ratings.

    >>> words = ["wrap", "wrapper", "wrapping", "unwrap", "ball", "foot", "football"]
    >>> one_per_family(words, ending=False)
    ['ball', 'foot', 'wrap', 'unwrap']
    >>> one_per_family(words, ending=True)
    ['ball', 'foot', 'wrap', 'wrapper', 'wrapping']
    """
    known = set(words)
    ordered = sorted(known, key=lambda word: (len(word), word))
    bases = _bases_at_end if ending else _bases_at_start
    root: dict[str, str] = {}
    for word in ordered:
        found = list(bases(word, known))
        root[word] = next((root[base] for base in found if base in root), None) or next(
            (base for base in found if _is_bound_root(base, word, known, ending)), word
        )
    first: dict[tuple[str, str], str] = {}
    for word, stem in zip(ordered, stems([root[word] for word in ordered]), strict=True):
        first.setdefault((stem, word[-2:]) if ending else (stem[: _SURE_ROOT + 1], ""), word)
    return list(first.values())


def is_affixed(word: str, ending: bool) -> bool:
    """Whether the word starts with an ordinary English prefix, or ends in such a suffix."""
    return bool(_AFFIXED[ending].search(word))


def _is_bound_root(base: str, word: str, known: set[str], ending: bool) -> bool:
    """Whether the rest of the word is a word, as with the `ware` of `glassware` and `cookware`."""
    rest = word.removesuffix(base) if ending else word.removeprefix(base)
    return min(len(base), len(rest)) > SHORTEST_ROOT and rest in known and rest not in SUFFIXES


def _bases_at_start(word: str, known: set[str]) -> Iterator[str]:
    for cut in range(SHORTEST_ROOT, len(word)):
        base, rest = word[:cut], word[cut:]
        if rest in SUFFIXES:
            if rest[0] in "aeiouy":
                yield base + "e"  # writ(e)-er
            yield base
            if base[-1] == base[-2]:
                yield base[:-1]  # wrap(p)-er
            if base[-1] == "i":
                yield base[:-1] + "y"  # happi-ness
        elif len(rest) >= SHORTEST_ROOT and (rest in known or cut >= _SURE_ROOT):
            yield base


def _bases_at_end(word: str, known: set[str]) -> Iterator[str]:
    for cut in range(2, len(word) - SHORTEST_ROOT + 1):
        start, base = word[:cut], word[cut:]
        sure = len(base) >= _SURE_ROOT and cut >= SHORTEST_ROOT
        if base not in SUFFIXES and (start in PREFIXES or start in known or sure):
            yield base
