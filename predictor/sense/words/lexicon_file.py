"""A researcher's own lexicon, with the syllables that it gives."""

import re
from collections import Counter
from itertools import accumulate, pairwise

from predictor.sense.errors import SenseError
from predictor.sense.files.list_layout import columns_of
from predictor.sense.files.list_names import bare, respells
from predictor.sense.files.listing import Listing
from predictor.sense.files.reading import Reading
from predictor.sense.files.roles import File
from predictor.sense.words.languages import language_named
from predictor.sense.words.lexicon import Lexicon
from predictor.sense.words.plain import normalise
from predictor.sense.words.real_words import finished, from_corpus, letters_only, of_kind
from predictor.sense.words.recognising import check_lexicon

_CUT = re.compile(r"[-_.·‧•=|+ ]+")


def read_lexicon(path: File, language: str = "") -> Lexicon:
    """Wuggy's format (word, syl-la-bles, frequency) or any list of words.

    Without a `language` it is English, and is refused if it looks otherwise.
    """
    spoken = language_named(language)

    def read(listing: Listing) -> Lexicon:
        reading, column = listing.reading, _syllable_column(listing)
        listing.use(column, "syllables")
        entries, cuts = of_kind(listing, True, column)
        _check_spelling(entries, reading.file)
        words = _without_loans(letters_only(entries, reading), reading)
        given = {} if column is None else _given_syllables(entries, cuts)
        if given and (uncut := sum(word not in given for word in words)):
            reading.notes.append(f"Cut by rule, as their syllables do not spell them: {uncut:,}.")
        finished(reading, len(words))
        check_lexicon(words, spoken, bool(language), reading.file)
        return Lexicon(words, given, spoken, reading)

    return from_corpus(path, read)


def _check_spelling(entries: list[str], name: str) -> None:
    """In SAMPA and its like, `O` and `o` are two sounds, which lower case would merge."""
    mixed = [e for e in entries if e[0].islower() and not e.islower() and e.isalnum()]
    if 20 * len(mixed) > len(entries):
        raise SenseError(
            f"{name} looks like a phonetic transcription, in which capitals are other sounds: "
            f"“{mixed[0]}”. A lexicon needs ordinary spelling.",
            "column",
        )


def _syllable_column(listing: Listing) -> int | None:
    """The one that spells the words again, and cuts the most. A column of lemmas cuts none."""
    columns = columns_of(listing.head)
    cuts = {
        at: sum(
            bool(_CUT.search(cell)) and word.isalpha()
            for cell, word in zip(cells, columns[listing.column], strict=True)
        )
        for at, cells in enumerate(columns[: len(listing.reading.names)])
        if at != listing.column and respells(cells, columns[listing.column])
    }
    best = max(cuts, key=cuts.__getitem__, default=None)
    named = listing.named("syllable", "orthosyll")
    return best if best is not None and cuts[best] else named if named in cuts else None


def _given_syllables(entries: list[str], cuts: list[str]) -> dict[str, tuple[str, ...]]:
    """Each word is cut where its syllables are, since these may lack its accents."""
    given: dict[str, tuple[str, ...]] = {}
    for word, cell in zip(map(normalise, entries), cuts, strict=True):
        parts = tuple(filter(None, _CUT.split(cell.lower())))
        if (whole := "".join(parts)) != word:
            if len(whole) != len(word) or bare(whole) != bare(word):
                continue
            parts = tuple(word[a:b] for a, b in pairwise(accumulate(map(len, parts), initial=0)))
        if word.isalpha() and (len(parts) > 1 or word not in given):
            given[word] = parts
    return given


def _without_loans(words: list[str], reading: Reading) -> list[str]:
    """Drop words with an accent that the language hardly uses, or nonce words would inherit it."""
    counts = Counter(letter for word in words if not word.isascii() for letter in set(word))
    rare = {
        letter for letter, n in counts.items() if not letter.isascii() and n * 1000 < len(words)
    }
    kept = [word for word in words if rare.isdisjoint(word)]
    letters = " ".join(sorted(rare)[:10])
    reading.leave_out(len(words) - len(kept), f"with a letter that few words have ({letters})")
    return kept
