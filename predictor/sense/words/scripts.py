"""The alphabets that words can be made in: those that write each vowel as a letter."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

from predictor.sense.errors import SenseError

SCRIPTS = {"Latin": "Latn", "Cyrillic": "Cyrl", "Greek": "Grek"}
_BLOCKS = (range(0x61, 0x2B0), range(0x370, 0x530), range(0x1E00, 0x2000))
_BARE_VOWELS = "aeiouyæøœıəǝɛɔɨʉɪʊɩɑ" + "аеиоуыэюяієъәөүұѣӕ" + "αεηιουω"
_KNOWN_AS = {"CJK": "Han", "IDEOGRAPHIC": "Han"}

LETTERS = frozenset(filter(str.islower, (chr(code) for block in _BLOCKS for code in block)))
# The Cyrillic й and ў are consonants, though they are written as vowels with a mark.
VOWEL_LETTERS = "".join(
    letter
    for letter in sorted(LETTERS - set("йў"))
    if unicodedata.normalize("NFD", letter)[0] in _BARE_VOWELS
)


def script_of(words: Iterable[str]) -> str:
    """The script of most of their letters.

    >>> script_of(["кошка", "ok"]), script_of(["घर"]), script_of(["水"])
    ('Cyrillic', 'Devanagari', 'Han')
    """
    scripts: Counter[str] = Counter()
    for letter, count in Counter("".join(words)).items():
        if letter.isalpha():
            first = unicodedata.name(letter, "unnamed").split()[0]
            scripts[_KNOWN_AS.get(first, first.title())] += count
    return max(scripts, key=scripts.__getitem__, default="Latin")


def check_script(words: Iterable[str], name: str = "The lexicon") -> str:
    """Their script, if words can be made in it."""
    if (script := script_of(words)) not in SCRIPTS:
        raise SenseError(
            f"{name} is in the {script} script. Words can be made only in the Latin, Cyrillic "
            "and Greek alphabets, whose vowel letters part a word into syllables."
        )
    return script
