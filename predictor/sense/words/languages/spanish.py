"""Spanish, with the rules of its spelling."""

import re
from string import ascii_lowercase

from predictor.sense.words.languages.language import Language, any_of, set_of, term_files
from predictor.sense.words.languages.syllables import syllabifier

_VOWELS = "aeiouáéíóúü"
# The u of que and gui is silent. An unaccented i or u joins the vowel beside it.
_NUCLEUS = re.compile(
    "(?!(?<=q)u|(?<=g)u[eiéí])"
    "(?:[iuü]?[aeoáéó](?:[iu](?![aeoáéó])|y$)?|[uü][ií]|i[uú]|uy$|[iuíúü]|y(?![aeiouáéíóú]))"
)
_ONSETS = "bl br ch cl cr dr fl fr gl gr gu kl kr ll pl pr qu rr tr"
_PREFIXES = """
ante anti auto bi co com con contra de des dis em en entre ex extra hiper im in inter micro mono
multi pos pre pro re semi sin sobre sub super trans tras ultra
"""
_PLAIN_PREFIXES = "co con de des en in mal pre re sin sub"
_SUFFIXES = """
a aba able ación ada adas ado ador adora ados aje al amiento an ancia ando ano ante anza ar ario
arse as azo ción dad dor e ear encia ente eo er era ería ero es ez eza ía ible ica ico ida idad ido
iendo iento illa illo ino ir ismo ista ita ito ivo izar mente miento o ón or os osa oso s udo ura
"""
_C = f"[^{_VOWELS}]"
_ACCENT = "(?:[áéó][iu]?|(?<![aeo])(?<![aeo]h)[íú](?![aeo]))"
"""One that marks stress alone. An í or ú beside a strong vowel also parts the two."""
_UNNATIVE = any_of(
    "[kw]|sh|^s[^aeiouáéíóú]|[^aeiouáéíóúdlnrsyzj]s?$|ion$|^rer",
    "[áéíóú].*[áéíóú]",
    f"{_ACCENT}{_C}*[^{_VOWELS}ns]$",  # Stressed there without an accent: papél.
    f"{_ACCENT}{_C}+(?:[iuü]?[aeo]|[iu]+)[ns]?$",  # Likewise: cása.
    f"[áéíóú](?:{_C}+[{_VOWELS}]+){{3,}}{_C}*$(?<!mente)",
)
_RESPELLINGS = (
    ("v", "b"),
    ("ph", "f"),
    ("(?<![cs])h", ""),
    ("g(?=[ei])", "j"),
    ("c(?=[ei])|z", "s"),
    ("qu?|c(?!h)", "k"),
    ("ll", "y"),
    (r"([^r\W])\1+", r"\1"),
)

SPANISH = Language(
    code="es",
    name="Spanish",
    voice="es",
    stemmer="spanish",
    word_lists="es",
    letters=frozenset(ascii_lowercase + _VOWELS + "ñ"),
    vowels=_VOWELS,
    nucleus=_NUCLEUS,
    syllabifier=syllabifier(_NUCLEUS, set_of(_ONSETS)),
    prefixes=set_of(_PREFIXES),
    suffixes=set_of(_SUFFIXES),
    plain_prefixes=set_of(_PLAIN_PREFIXES),
    productive=set_of("ante anti auto contra des entre pre re semi sobre sub super"),
    unnative=_UNNATIVE,
    merged_sounds={"θ": "s", "ʎ": "ʝ"},
    lost_vowels="aeo",
    changed_letters={"c": "z"},
    weak_endings="aeo",
    variants={"β": "b", "ð": "d", "ɣ": "ɡ", "ɛ": "e"},
    offensive_terms=term_files("es", "borrowed"),
    respellings=_RESPELLINGS,
    speakers=("es_ES-davefx-medium", "es_MX-ald-medium"),
    stress=-2,
)
