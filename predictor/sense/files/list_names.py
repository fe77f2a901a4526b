"""What a column of words is called in published lists, and what its cells look like."""

import re
import unicodedata
from collections.abc import Sequence

from predictor.sense.files.tables import name_key
from predictor.sense.files.values import NO_NUMBER, is_number

MADE_UP = {
    *("pseudoword", "nonword", "nonceword", "nonce"),
    *("pseudowort", "pseudowoord", "pseudomot", "nonmot", "pseudopalabra", "pseudoparola"),
}
NONCE = MADE_UP | {"candidate", "match"}
WORD = {"word", "wordform", "spelling", "ortho", "orthography"}
WORD |= {"wort", "wörter", "woord", "woorden", "mot", "palabra", "parola", "parole"}
ITEM = {"stimulus", "stimuli", "stim", "item", "string", "letterstring"}
ITEM |= {"token", "term", "entry", "form"}
LEMMA = {"lemma", "headword", "lexeme"}
KNOWN = NONCE | WORD | ITEM | LEMMA
SURE = {"word", "wordform", "pseudoword", "nonword", "nonceword", "stimulus", "stimuli"}
"""Alone at the top of a list, these are a header. The others may as well be its first word."""

_ANSWERS = {"true", "false", "yes", "no"}
_is_spelled = re.compile(r"[^\d_/\[<#=]+").fullmatch


def key(name: str) -> str:
    """
    >>> key("Non-words"), key("1_ortho"), key("Stimulus")
    ('nonword', 'ortho', 'stimulus')
    """
    bare = name_key(name).lstrip("0123456789")
    return bare if bare in KNOWN else bare.removesuffix("s")


def is_name(cell: str) -> bool:
    """Neither a number nor a missing one, such as NA or a spreadsheet's #DIV/0!."""
    missing = cell.lower() in NO_NUMBER or re.fullmatch(r"#.+[!?]|-?inf", cell.lower())
    return not (missing or is_number(cell)) and (cell == "#" or any(map(str.isalpha, cell)))


def are_numbers(cells: Sequence[str]) -> bool:
    given = [cell for cell in cells if cell.lower() not in NO_NUMBER]
    return 2 * sum(not is_name(cell) for cell in given) > len(given)


def are_words(cells: Sequence[str]) -> bool:
    """Mostly spellings, and not numbers, codes such as `item_07`, or yes and no."""
    given = list(filter(None, cells))
    spelled = sum(bool(_is_spelled(cell)) and any(map(str.isalpha, cell)) for cell in given)
    return 2 * spelled > len(given) and not _ANSWERS.issuperset(map(str.lower, given))


def bare(text: str) -> str:
    """Its letters without accents, one for one.

    >>> bare("Can-ción")
    'cancion'
    """
    letters = filter(str.isalpha, text.lower())
    if text.isascii():
        return "".join(letters)
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in letters)


def respells(cells: Sequence[str], words: Sequence[str]) -> bool:
    """Whether a column mostly holds these words again, as their syllables or lemmas do."""
    same = [bare(cell) == bare(word) for cell, word in zip(cells, words, strict=True) if cell]
    return 2 * sum(same) >= len(same) > 0
