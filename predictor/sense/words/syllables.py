"""A spelling's syllables, and each syllable's onset, nucleus and coda."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

_ACCENTED = "àáâãäåāăąæèéêëēėęěìíîïīįıòóôõöøōőœùúûüūůűųýÿ"
_VOWEL = f"[aeiou{_ACCENTED}]"
# Pairs come first, so that at any place a pair wins over a single letter.
NUCLEUS = re.compile(
    "aa|ae|ea|ee|ei|eu|ia|ie|oa|oe|oo|ou|io(?!u)|(?<!q)ui(?!$)|ey(?!$)"
    f"|[aeo{_ACCENTED}]|i(?!ou)|(?<!q)u|y(?!{_VOWEL})"
)
_VOWEL_SOUND = re.compile(
    f"eau|(?<=[cgtx])i(?:ou|[aeo])|(?<=[lns])io(?=n)|i(?=ers?$|est$)|[aeo][wy](?!{_VOWEL})|[aeo]y|[aeo][iu]"
    f"|e[ae]|o[aeo]|ie|aa|ae|(?<!q)u[ei]|[aeio{_ACCENTED}]|(?<!q)u|y(?!{_VOWEL})"
)
_SILENT_E = re.compile(
    r"(?<![^aeiouylrw]l)e$|(?<![scxzg])(?<![cs]h)(?<![^aeiouylrw]l)es$|(?<![td])(?<![^aeiouylrw]l)ed$"
)
_SUFFIX = re.compile(r"(?<![bp])ly$|(?:ness|less|ments?|ful)$")
_FINAL_LE = re.compile(r"(?<=[^aeiouylrw])le[sd]?$")


@cache
def segments(syllable: str) -> tuple[str, str, str]:
    """Onset, nucleus and coda by Wuggy's rule. A syllable with no nucleus is all onset."""
    if nucleus := NUCLEUS.search(syllable):
        return syllable[: nucleus.start()], nucleus[0], syllable[nucleus.end() :]
    return syllable, "", ""


def common_onsets(words: Iterable[str]) -> frozenset[str]:
    """What may begin a syllable: the onsets of at least one word in a thousand."""
    counts = Counter(word[: v.start()] for word in words if (v := _VOWEL_SOUND.search(word)))
    return frozenset(onset for onset, count in counts.items() if count * 1000 >= counts.total())


def syllabify(word: str, onsets: frozenset[str]) -> tuple[str, ...]:
    """Split between vowels, giving each syllable the longest onset that it may have.

    English spelling makes the exceptions: a silent final e, a final -le, and suffixes.
    """
    suffix = _SUFFIX.search(word)
    if suffix and _VOWEL_SOUND.search(word[: suffix.start()]):
        return (*syllabify(word[: suffix.start()], onsets), suffix[0])
    silent = _SILENT_E.search(word)
    vowels = [v for v in _VOWEL_SOUND.finditer(word) if not silent or v.start() != silent.start()]
    cuts = [_cut(word, a.end(), b.start(), onsets) for a, b in pairwise(vowels)]
    return tuple(word[start:end] for start, end in pairwise([0, *cuts, len(word)]))


def _cut(word: str, start: int, end: int, onsets: frozenset[str]) -> int:
    """Where to split the consonants `word[start:end]`, which stand between two vowels."""
    between = word[start:end]
    if between.endswith("ck"):
        return end
    if word[end:] in ("ing", "ings", "ed", "es") and not _FINAL_LE.match(word, end - 1):
        return end - (len(between) > 1 and between[-1] == between[-2] not in "lsf")
    if len(between) > 1 and _FINAL_LE.match(word, end - 1):
        return end - 1 if between.endswith("ckl") else end - 2
    if len(between) > 1 and between[0] == "s" and between != "sh":
        start += 1
    return next((at for at in range(start, end) if word[at:end] in onsets), end)
