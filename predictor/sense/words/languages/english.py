"""English, with the rules of its spelling."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from string import ascii_lowercase

from predictor.sense.words.languages.language import Language, Syllabify, set_of, term_files
from predictor.sense.words.languages.syllables import common_onsets

_ACCENTED = "àáâãäåāăąæèéêëēėęěìíîïīįıòóôõöøōőœùúûüūůűųýÿ"
_VOWEL = f"[aeiou{_ACCENTED}]"
# Pairs come first, so that at any place a pair wins over a single letter.
_NUCLEUS = re.compile(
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
_PREFIXES = """
anti auto be co com con counter de dis em en ex extra fore hyper il im in inter ir mid mis multi
non out over post pre pro re semi sub super trans un under up
"""
_PLAIN_PREFIXES = "an be by de dis in mis on pre re un up"
_SUFFIXES = """
able age al ance ancy ant ary ate ation dom ed ee en ence ency ent er ery es ess est ette ful hood
ia ial ian ible ic ical ify ing ion ious ise ish ism ist ity ium ive ize less let like ly ment
ness off oid or ory ous out s ship sion some tion up ure ward wise y
"""
_RESPELLINGS = (
    ("ph", "f"),
    ("c(?=[eiy])", "s"),
    ("c(?!h)|q", "k"),
    ("x", "ks"),
    ("z", "s"),
    ("(?<![ \n])y", "i"),
    (r"([^aeiou\W])\1+", r"\1"),
    (r"([aiu])\1+", r"\1"),
    (r"([eo])\1\1+", r"\1\1"),
)


def _syllabifier(words: Sequence[str]) -> Syllabify:
    return partial(_syllabify, onsets=common_onsets(words, _VOWEL_SOUND))


def _syllabify(word: str, onsets: frozenset[str]) -> tuple[str, ...]:
    """Split between vowels, giving each syllable the longest onset that it may have.

    English spelling makes the exceptions: a silent final e, a final -le, and suffixes.
    """
    suffix = _SUFFIX.search(word)
    if suffix and _VOWEL_SOUND.search(word[: suffix.start()]):
        return (*_syllabify(word[: suffix.start()], onsets), suffix[0])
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


ENGLISH = Language(
    code="en",
    name="English",
    voice="en-us",
    stemmer="english",
    word_lists="en",
    letters=frozenset(ascii_lowercase),
    vowels=f"aeiouy{_ACCENTED}",
    nucleus=_NUCLEUS,
    syllabifier=_syllabifier,
    prefixes=set_of(_PREFIXES),
    suffixes=set_of(_SUFFIXES),
    plain_prefixes=set_of(_PLAIN_PREFIXES),
    lost_vowels="e",
    changed_letters={"i": "y"},
    weak_endings="e",
    variants={"n̩": "ən", "ᵻ": "ɪ", "ɐ": "ə", "ɾ": "t", "ʔ": "t", "r": "ɹ"},
    offensive_terms=term_files("en"),
    respellings=_RESPELLINGS,
    speakers=("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high"),
    spoken_as=(
        *[("r", "ɹ"), ("æ", "a"), ("ɝː?", "ɜːɹ"), ("ɚ", "əɹ"), ("ˈə(?!ʊ)", "ˈʌ"), ("o[ʊː]?", "əʊ")],
        *[("eː", "eɪ"), ("e(?![ɪə])", "ɛ"), ("([uɑɔɜ])(?![ːɪ])", r"\1ː"), ("ˈi(?![ːə])", "ˈiː")],
    ),
    respelled_vowels={"eh": "ɛ", "uh": "ə"},
)
