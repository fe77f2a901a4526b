"""Dutch, with the rules of its spelling."""

import re
from string import ascii_lowercase

from predictor.sense.words.languages.language import Language, any_of, set_of, term_files
from predictor.sense.words.languages.syllables import syllabifier

_VOWELS = "aeiouyéèëïöü"
# The ij is one vowel, and a diaeresis starts a new syllable.
_NUCLEUS = re.compile(
    "(?!(?<=q)u)(?:aai|ooi|oei|eeu|ieu|eau|aa|ee|oo|uu|[iï]e|oe|eu|ui|ei|ij|[ao]u"
    "|[aeiouéèëïöü]|y(?![aeiou]))"
)
_ONSETS = "bl br ch chr dr fl fr gl gr kl kn kr kw pl pr qu sch schr spr str th tr vl vr zw"
_PREFIXES = """
aan achter af anti be bij binnen buiten con de door ge her in inter mee mis na neer om on onder ont
op over re samen tegen terug toe tussen uit ver vol voor wan weg
"""
_PLAIN_PREFIXES = "aan af be bij ge her in mis na om on ont op toe uit ver"
_SUFFIXES = """
aar achtig atie baar d de den dom e eel eerd el elen elijk en end ende er eren erig erij ers es heid
ie ief ig ige ing ingen isch ische isme ist iteit je jes lijk lijke ling loos nis pje s schap sel st
ste ster t te ten tje tjes vol zaam
"""
_UNNATIVE = any_of(
    "ck|^sh|sh$|^y|ys?$|^sc(?!h)|^wh|(?<!z)oa[^aeiou]|(?<![bgir])ea(?![uacglt])",
    "(?:aa|oo|uu)(?:$|[^aeiouhj](?:e[nr]?|ing|ig)$)|ee[^aeiou]en$",  # Single in an open syllable.
    r"[vzc]$|([^aeiou])\1$",
)
_RESPELLINGS = (
    ("ph", "f"),
    ("ch", "g"),
    ("c(?=[eiy])", "s"),
    ("ck|c|q", "k"),
    ("x", "ks"),
    ("ij", "ei"),
    ("au", "ou"),
    ("y", "i"),
    ("dt|th", "t"),
    (r"([^aeou\W])\1+", r"\1"),
    (r"(\w)\1\1+", r"\1\1"),
)

DUTCH = Language(
    code="nl",
    name="Dutch",
    voice="nl",
    stemmer="dutch",
    word_lists="nl",
    letters=frozenset(ascii_lowercase + _VOWELS),
    vowels=_VOWELS,
    nucleus=_NUCLEUS,
    syllabifier=syllabifier(_NUCLEUS, set_of(_ONSETS), codas=("x",)),
    prefixes=set_of(_PREFIXES),
    suffixes=set_of(_SUFFIXES),
    plain_prefixes=set_of(_PLAIN_PREFIXES),
    productive=set_of(_PREFIXES),
    links=("", "s", "e", "en"),
    unnative=_UNNATIVE,
    merged_sounds={"ɣ": "x"},
    lost_vowels="e",
    changed_letters={"v": "f", "z": "s"},
    weak_endings="e",
    variants={"ɾ": "r"},
    offensive_terms=term_files("nl", "borrowed"),
    respellings=_RESPELLINGS,
    speakers=("nl_NL-pim-medium", "nl_NL-ronnie-medium", "nl_BE-nathalie-medium"),
    spoken_as=(("[ʁʀɾ]", "r"), ("ɛi", "ɛɪ"), ("[ɑʌɔ]u", "ʌʊ"), ("ʏ", "ɵ")),
)
