"""German, with the rules of its spelling."""

import re
from string import ascii_lowercase

from predictor.sense.words.languages.language import Language, any_of, set_of, term_files
from predictor.sense.words.languages.syllables import syllabifier

_VOWELS = "aeiouyäöü"
_NUCLEUS = re.compile("(?!(?<=q)u)(?:aa|ee|oo|ie|[ae][iuy]|äu|[aeiouäöü]|y(?![aeiou]))")
_ONSETS = """
bl br ch dr fl fr gl gr kl kn kr pfl ph pl pr qu sch schl schm schn schr schw spr str th tr zw
"""
_PREFIXES = """
ab an anti auf aus be bei dar de durch ein emp ent er fort ge gegen her hin hinter in inter kon
los miss mit nach nieder re rück über um un unter ur ver voll vor weg wider wieder zer zu zurück
zusammen
"""
_PLAIN_PREFIXES = "ab an auf aus be ein ent er ge mit um un ur ver vor weg zer zu"
_SUFFIXES = """
al ant bar chen e ei el eln em en end ende enden ent er erei erin ern es est et haft heit ie ieren
iert ig ige igen igkeit ik in innen ion isch ische ismus ist ität iv keit lein lich liche ling los
n nis s sam schaft st ste t te ten tum ung ungen voll weise
"""
_UNNATIVE = any_of(
    "^y|y$|(?<!s)c(?![hk])|^[^aeiouäöü]*ß",
    "(?:[ae]i|[aeä]u|ie)(?:ck|tz|mm|pp|rr|tt|(?:ff|ll|nn|ss)t?$)",  # These follow a short vowel.
    "[^aeiouyäöü](?:ck|ß)",
)
_RESPELLINGS = (
    ("ph|v", "f"),
    ("ck|c(?!h)|q", "k"),
    ("x|chs", "ks"),
    ("t[sz]", "z"),
    ("äu", "eu"),
    ("a[iy]|ey", "ei"),
    ("ä", "e"),
    ("y", "i"),
    ("dt|th", "t"),
    (r"(\w)\1+", r"\1"),
)

GERMAN = Language(
    code="de",
    name="German",
    voice="de",
    stemmer="german",
    word_lists="de",
    letters=frozenset(ascii_lowercase + _VOWELS + "ß"),
    vowels=_VOWELS,
    nucleus=_NUCLEUS,
    syllabifier=syllabifier(_NUCLEUS, set_of(_ONSETS), codas=("ck", "x")),
    prefixes=set_of(_PREFIXES),
    suffixes=set_of(_SUFFIXES),
    plain_prefixes=set_of(_PLAIN_PREFIXES),
    productive=set_of(_PREFIXES),
    links=("", "s", "es", "e", "n", "en"),
    unnative=_UNNATIVE,
    merged_sounds={"ɛː": "eː", "ɾ": "r"},
    lost_vowels="e",
    weak_endings="e",
    variants={"ɾ": "r", "ʁ": "r", "ʔ": ""},
    offensive_terms=term_files("de", "borrowed"),
    respellings=_RESPELLINGS,
    speakers=("de_DE-thorsten-medium", "de_DE-kerstin-low"),
    spoken_as=(
        ("[ʁʀ]", "r"),
        ("ɐ(?!\u032f)", "ɜ"),
        ("aː", "ɑː"),
        ("ɔy", "ɔø"),
        ("\u032f", ""),
    ),
)
