"""French, with the rules of its spelling."""

import re
from string import ascii_lowercase

from predictor.sense.words.languages.language import Language, any_of, set_of, term_files
from predictor.sense.words.languages.syllables import syllabifier

_VOWELS = "aeiouyàâéèêëîïôùûüœ"
# Syllables are the written ones, so a mute e makes one: ta-ble. A diaeresis starts a new one.
_NUCLEUS = re.compile(
    "(?!(?<=q)u|(?<=g)u[aeéèêiîo])(?:(?:(?<![^aeiouéy][lr])i|u(?=i))?"
    "(?:eau|(?:œ|oe)u|[aeo][uû]|[aeo][iî]|ée|[aeoàâéèêôœ])|u[iî]|[iu]e(?=s?$)|[iuëîïùûü]|y(?![aeiouéè]))"
)
_ONSETS = "bl br ch chr cl cr dr fl fr gl gn gr gu ph phr pl pr qu th tr vr"
_PREFIXES = """
anti auto bi co com con contre dé dés dis em en entre ex extra hyper il im in inter ir mal mé micro
mono multi non par post pré pro re ré semi sous sub super sur trans ultra
"""
_PLAIN_PREFIXES = "dé dés en in mal non par pré re ré sur"
_SUFFIXES = """
a able ade age aient aire ais ait al ale ance ant ante ard asse ateur ation e é eau ée ées el elle
ement ence ent er era erie es és esse et ette eur euse eux ez ible ie ien ier ière if ifier in ine
ion ique ir iser isme iste ité ive ment oir oire on ons ot s té tion u ure
"""
_C = f"[^{_VOWELS}]"
_ONSET = f"(?:[bcdfgptv][lr]|[cpt]hr?|gn|[gq]u|{_C})"
_UNNATIVE = any_of(
    "[kw]|sh|oo|oeu|qu$|ing$|y$|[àù].|iere|^rer[^aeiouéè]|(?<!g)ea(?!u)",
    f"é(?!{_ONSET}(?!{_C})|s?$|[{_VOWELS}])|éx",  # An é ends its syllable,
    f"é{_ONSET}es?$",  # and is è before a final mute e.
    f"è(?!s$|{_ONSET}e(?![iuz]|r$|tt|ss|ll|nn))",
    f"^e[^{_VOWELS}mnx][{_VOWELS}]",
    "[âêîôû].*[âêîôû]|ç[eéèiy]",
)
_RESPELLINGS = (
    ("ph", "f"),
    ("ç|c(?=[eiy])", "s"),
    ("qu?|ck|c(?!h)", "k"),
    ("e?au", "o"),
    ("y", "i"),
    ("(?<![cs])h", ""),
    (r"([^s\W])\1+", r"\1"),
)

FRENCH = Language(
    code="fr",
    name="French",
    voice="fr-fr",
    stemmer="french",
    word_lists="fr",
    letters=frozenset(ascii_lowercase + _VOWELS + "ç"),
    vowels=_VOWELS,
    nucleus=_NUCLEUS,
    syllabifier=syllabifier(_NUCLEUS, set_of(_ONSETS)),
    prefixes=set_of(_PREFIXES),
    suffixes=set_of(_SUFFIXES),
    plain_prefixes=set_of(_PLAIN_PREFIXES),
    productive=set_of("anti auto contre dé dés entre pré re ré sous super sur"),
    missed_ending=re.compile("(?<=....)(?:on+|ent)+$"),
    unnative=_UNNATIVE,
    merged_sounds={"ː": "", "-": "", "ɛ": "e", "ɔ": "o"},
    lost_vowels="e",
    weak_endings="e",
    variants={"r": "ʁ", "-": ""},
    offensive_terms=term_files("fr", "borrowed"),
    respellings=_RESPELLINGS,
    speakers=("fr_FR-siwis-medium", "fr_FR-tom-medium"),
    spoken_as=(("[rʀɾ]", "ʁ"), ("ɥ", "y")),
    stress=-1,
)
