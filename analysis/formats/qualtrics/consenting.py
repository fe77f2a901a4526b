"""Whether an answer to a consent question agrees."""

import re

from analysis.formats.qualtrics.cells import TRUTH, is_empty
from analysis.formats.qualtrics.header import Column
from analysis.formats.qualtrics.languages import in_any_language
from analysis.formats.qualtrics.names import plain
from sense_study.survey.language import say

# "Ja" is also Polish for "I", and "si" French for "if", so these must stand alone.
_AGREES = re.compile(
    r"(?:i )?(?:yes|agree|consent|accept)\b(?! (?:not|nothing))|(?:ja|s[iíì]|oui)(?:$|[,.!])"
    r"|(?:ich (?:stimme zu|willige ein|bin einverstanden)|acepto|estoy de acuerdo|j.accepte"
    r"|accetto|acconsento|ik (?:ga akkoord|stem in))\b"
)
_DECLINES = re.compile(
    r"(?:i )?(?:no|do not|don.t|disagree|decline)\b|2$"
    r"|(?:nein|non|nee|ich \w+ nicht|je (?:ne?|refuse)|ik \w+ niet)\b"
)
_ABOUT = re.compile(r"consen[ts]|einwillig|einverst|toestemming|agree to (?:take|part)")


def is_about_consent(column: Column) -> bool:
    """Our own export's `ConsentVersion` is no question."""
    said = plain(f"{column.name} {column.label}")
    return column.key != "consentversion" and bool(_ABOUT.search(said))


def _ageless(answer: str) -> str:
    return re.sub(r"\d+", "0", plain(answer))


def own_answers() -> dict[str, bool]:
    """Those of our QSF. The active study's wording has the last word."""
    pairs = in_any_language(lambda: (say("consent.decline"), say("consent.agree", age=0)))
    return {
        _ageless(answer): bool(agrees)
        for pair in reversed([*pairs])
        for agrees, answer in enumerate(pair)
    }


def consents(cell: str, own: dict[str, bool]) -> bool | None:
    """None if it is not clear.

    >>> [consents(cell, {}) for cell in ("Sì, certo", "Je n’accepte pas", "Ja nie chcę", "")]
    [True, False, None, False]
    """
    answer = plain(cell)
    if _ageless(answer) in own:
        return own[_ageless(answer)]
    if is_empty(answer) or _DECLINES.match(answer):
        return False
    return True if _AGREES.match(answer) else TRUTH.get(answer)
