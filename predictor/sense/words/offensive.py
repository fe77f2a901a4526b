"""Slurs, obscenities and other words that must not reach a participant, however spelled.

The terms are model-labelled. They err towards rejecting: a lost nonce word costs nothing.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import cache

import numpy as np

from predictor.sense.words.languages import Language
from predictor.sense.words.sounds import as_heard, transcribe

_DISGUISES = str.maketrans("013457@$!", "oieastasi")
_SHORTEST_RESPELLED = 4
_FEWEST_PHONEMES = 3


def offensive(
    words: Sequence[str], language: Language, sounds: Sequence[str] | None = None
) -> dict[str, str]:
    """The words that hold an offensive term by spelling, respelling or sound, each with the term.

    `sounds` spares transcribing the words again.
    """
    if not language.offensive_terms:
        return {}
    letters = [_letters(word, language.letters) for word in words]
    spelled, respelled, heard = _patterns(language)
    sounds = as_heard(transcribe(letters, language) if sounds is None else sounds, language)
    found = _search(_lines(f"# {sound} #" for sound in sounds), heard)
    # A term with an accent needs it, as coño does. One without is found under any accent.
    for text in dict.fromkeys([_lines(map(_letters, letters)), _lines(letters)]):
        found |= _search(_respelled(text, language), respelled) | _search(text, spelled)
    return {words[at]: found[at] for at in sorted(found)}


def _letters(word: str, kept: Collection[str] = ()) -> str:
    """Without capitals, punctuation, spaces, digits for letters, or accents that are not `kept`."""
    if word.isascii() and word.isalpha():
        return word.lower()
    folded = unicodedata.normalize("NFC", word.casefold())
    apart = "".join(c if c in kept else unicodedata.normalize("NFKD", c) for c in folded)
    return "".join(filter(str.isalpha, apart.casefold().translate(_DISGUISES)))


def _lines(words: Iterable[str]) -> str:
    return "".join(f" {word} \n" for word in words)


def _respelled(text: str, language: Language) -> str:
    for pattern, replacement in language.respellings:
        text = re.sub(pattern, replacement, text)
    return text


@cache
def _patterns(language: Language) -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    """What to look for in spellings, respellings and sounds, each with its term."""
    lines = "\n".join(path.read_text("utf-8") for path in language.offensive_terms).splitlines()
    entries = [entry for line in lines if not line.startswith("#") for entry in line.split()]
    terms = [entry.strip("=^$") for entry in entries]
    spelled: dict[str, str] = {}
    respelled: dict[str, str] = {}
    heard: dict[str, str] = {}
    sounds = as_heard(transcribe(terms, language), language)
    for entry, term, sound in zip(entries, terms, sounds, strict=True):
        spelling = re.sub(r"[\^$]", " ", entry.lstrip("=").casefold())
        spelled[spelling] = term
        if entry.startswith("="):
            continue
        # A shorter respelling, such as "as" for "ass", is in too many harmless words.
        plain = _respelled(spelling, language)
        if len(plain.strip()) >= min(len(term), _SHORTEST_RESPELLED):
            respelled.setdefault(plain, term)
        if len(sound.split()) >= _FEWEST_PHONEMES:
            start, end = " #" * entry.startswith("^"), "# " * entry.endswith("$")
            heard.setdefault(f"{start} {sound} {end}", term)
    return spelled, respelled, heard


def _search(text: str, patterns: dict[str, str]) -> dict[int, str]:
    """The lines of `text` that hold a pattern, each with that pattern's term."""
    ends = np.cumsum([len(line) + 1 for line in text.split("\n")])
    found: dict[int, str] = {}
    for pattern in sorted(patterns, key=len):
        places = [match.start() for match in re.finditer(re.escape(pattern), text)]
        found |= dict.fromkeys(np.searchsorted(ends, places, "right").tolist(), patterns[pattern])
    return found
