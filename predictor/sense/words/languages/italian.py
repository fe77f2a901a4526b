"""Italian, with the rules of its spelling."""

import re
from string import ascii_lowercase

from predictor.sense.words.languages.language import Language, any_of, set_of, term_files
from predictor.sense.words.languages.syllables import syllabifier

_VOWELS = "aeiouàèéìòù"
# As in Wuggy's Italian lexicon, each vowel letter makes a syllable: fi-o-re.
_NUCLEUS = re.compile(f"(?!(?<=q)u)[{_VOWELS}y]")
_ONSETS = "bl br ch cl cr dr fl fr gh gl gn gr pl pr qu tr vr"
_PREFIXES = """
anti arci auto bi co com con contro de dis extra im in inter iper micro mono multi post pre pro re
ri semi sopra sotto sovra stra sub super tra trans tras ultra
"""
_PLAIN_PREFIXES = "con de dis in mal non pre ri stra"
_SUFFIXES = """
a abile accio aggio aio ale ali amento ando ano ante anza are ario arsi ata ate ati ato atore ava
azione e ella ello endo ente enza ere eria ese etta etto evole ezza i iamo ibile ica ico iere ina
ino ire ismo issimo ista ità ito ivo izzare mente mento o one oni ore osa oso otto tore uccio ura
uto zione
"""
_UNNATIVE = any_of(
    "[jkwxy]|(?<![cg])(?<!^)h|[àèéìòù].",
    f"[^{_VOWELS}]$",
    "aa|uu|ou|ae$|[bcp][st]|mn|^r[ei]r[^aeiou]",
)
_RESPELLINGS = (
    ("ph", "f"),
    ("ch|ck|q|c(?![ei])", "k"),
    ("[jy]", "i"),
    ("t[sz]", "zz"),
    (r"([aeiou])\1+", r"\1"),
    (r"(\w)\1\1+", r"\1\1"),
)

ITALIAN = Language(
    code="it",
    name="Italian",
    voice="it",
    stemmer="italian",
    word_lists="it",
    letters=frozenset(ascii_lowercase + _VOWELS),
    vowels=_VOWELS,
    nucleus=_NUCLEUS,
    syllabifier=syllabifier(_NUCLEUS, set_of(_ONSETS)),
    prefixes=set_of(_PREFIXES),
    suffixes=set_of(_SUFFIXES),
    plain_prefixes=set_of(_PLAIN_PREFIXES),
    productive=set_of("anti arci auto contro dis pre ri semi sopra sotto stra super"),
    missed_ending=re.compile("(?<=....)(?:in|[ae]nt|isc|[aiu]t(?:[aeio](?:[clmnstv]|gl))?)+$"),
    unnative=_UNNATIVE,
    merged_sounds={"ɛ": "e", "ɔ": "o", "ɪ": "i", "ʊ": "u", "j": "i", "w": "u"},
    lost_vowels="aeio",
    weak_endings="aeio",
    variants={"ɾ": "r", "ɪ": "i", "ʊ": "u"},
    offensive_terms=term_files("it", "borrowed"),
    respellings=_RESPELLINGS,
    speakers=("it_IT-paola-medium", "it_IT-riccardo-x_low"),
    stress=-2,
)
