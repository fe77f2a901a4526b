"""Files of real words, of which only those made of letters are any use."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from predictor.sense.files.list_names import ITEM, LEMMA, NONCE, WORD
from predictor.sense.files.listing import Listing
from predictor.sense.files.reading import Reading, Unclear
from predictor.sense.files.roles import File
from predictor.sense.files.tables import name_key
from predictor.sense.files.text_tables import StrayQuote
from predictor.sense.files.word_lists import open_list
from predictor.sense.words.plain import normalise
from predictor.sense.words.scripts import check_script

REAL = [WORD, ITEM, LEMMA]
_NOT_REAL = {"n", "nw", "0", "false", *NONCE}
T = TypeVar("T")


def from_corpus(path: File, read: Callable[[Listing], T]) -> T:
    """In a corpus's list a quotation mark is an entry like any other, and opens no cell."""
    try:
        return read(open_list(path, REAL))
    except StrayQuote:
        return read(open_list(path, REAL, quotes=False))


def of_kind(listing: Listing, real: bool, beside: int | None = None) -> list[list[str]]:
    """Words and the cells beside them. A lexical decision list says which words are real."""
    # In Wuggy's output it describes the pseudoword, and not the word before it.
    has_both = listing.named(*NONCE) is not None
    at = None if has_both else listing.named("lexicality")
    listing.use(at, "lexicality")
    words, cells, marks = listing.read(beside, at)
    if at is None:
        return [words, cells]
    kept = [n for n, mark in enumerate(marks) if not mark or (name_key(mark) in _NOT_REAL) != real]
    reason = "marked as nonwords" if real else "marked as real words"
    listing.reading.leave_out(len(words) - len(kept), reason, harmless=True)
    return [[column[n] for n in kept] for column in (words, cells)]


def letters_only(entries: Sequence[str], reading: Reading) -> list[str]:
    """The distinct words in lower case. The reading counts the rest."""
    check_script(entries[:: len(entries) // 2000 + 1], reading.file)
    spelled = list(map(normalise, entries))
    if others := [entry for entry in spelled if not entry.isalpha()]:
        reading.leave_out(len(others), f"with more than letters, such as “{others[0]}”")
    words = list(dict.fromkeys(filter(str.isalpha, spelled)))
    reading.leave_out(len(entries) - len(others) - len(words), "repeated", harmless=True)
    return words


def finished(reading: Reading, kept: int) -> Reading:
    options = ["column"] * (len(reading.names) > 1)
    if not kept:
        why = f" Left out: {reading.losses}." if reading.left_out else ""
        raise Unclear(f"{reading.file} holds no words.{why}", reading, *options)
    return reading.done(kept, *options)
