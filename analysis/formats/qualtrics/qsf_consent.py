"""The consent form as it is true of Qualtrics, which keeps other things than our own survey."""

import re
from copy import copy

from django.template.loader import render_to_string
from django.utils.translation import gettext, gettext_noop

from sense_study.survey.language import say, speaking
from sense_study.survey.models import ConsentVersion

# The templates' own sentences about our survey. Each counts as far as its first placeholder.
_OURS = {
    gettext_noop(
        "Every page has a link with which you can withdraw, and the last page gives you a private "
        "link for doing so later."
    ): gettext_noop("To withdraw, contact the researcher named on this form."),
    gettext_noop(
        "You may stop at any time, and every page has a link with which you can withdraw, which "
        "erases your answers."
    ): gettext_noop(
        "You may stop at any time, and you can ask the researcher to erase your answers."
    ),
    gettext_noop(
        "Withdrawing erases your answers and any recruiting-site id from the survey's database at "
        "once. What remains is a record that someone agreed and then withdrew and, apart from that "
        "record, a scrambled form of the id that stops it being used again."
    ): gettext_noop("We will then erase your answers and any recruiting-site id."),
    gettext_noop(
        "To find your data we need your private link, your completion code or your recruiting-site "
        "id."
    ): gettext_noop(
        "To find your data we need your recruiting-site id or, if you have none, the date and time "
        "that you took part, which may not be enough to tell your answers from other people's."
    ),
    gettext_noop("It is stored apart from your answers, but the researchers can link the two."): (
        gettext_noop("It is stored with your answers.")
    ),
    # Translators: this and the next must go on alike after the placeholder.
    gettext_noop("The data are kept on [[whose server, and in which country]]."): gettext_noop(
        "Qualtrics collects and stores the data. Our own copy is kept on [[]]."
    ),
    gettext_noop(
        "Only the research team and those who run that server can see them, and the ethics board "
        "or a regulator may inspect them."
    ): gettext_noop(
        "Only the research team, Qualtrics and those who run that server can see them, and the "
        "ethics board or a regulator may inspect them."
    ),
    gettext_noop(
        "The survey does not ask for your name or email address, and does not store your IP "
        "address."
    ): gettext_noop("The survey does not ask for your name or email address."),
}
_LEFT_OUT = (
    gettext_noop("Its pages load nothing from other sites."),
    gettext_noop(
        "If you agree, it sets one cookie, which lasts at most 30 days, only so that you can carry "
        "on where you stopped, or withdraw."
    ),
    gettext_noop(
        "If you decline, it stores nothing about you, except that a code from SONA is kept for as "
        "long as it takes to grant any credit that is due."
    ),
    # As release 0.1.0 worded them.
    "If you agree, it sets one cookie, which lasts until you close your browser, only so that "
    "you can carry on where you stopped.",
    "If you decline, it stores nothing about you.",
    "If you decline, it stores nothing about you, except your SONA code for as long as it takes "
    "to grant any credit that is due.",
)
_WITHDRAWING = "withdraw|widerruf|retir|ritir|terug\\w*trek|intrekk"
_NOTHING = (
    "nothing|no (record|data|information)|nichts|keine (daten|angaben)|nada|ningún dato|rien"
    "|aucune donnée|nulla|(nessun|alcun) dato|niets|geen gegevens"
)
_DECLINING = (
    "declin|refus|not agree|not consent|ablehn|nicht (zustimm|einwillig)|rechaz|no acepta"
    "|n.acceptez pas|rifiut|non (accett|acconsent)|weiger|niet (instem|akkoord)"
)
_DOUBTFUL = re.compile(
    r"priv\w+ ?link|(link|lien|enlace) priv|cookie|stored (apart|separately)|other sites|scrambled"
    r"|getrennt|por separado|séparément|separatamente|gescheiden"
    rf"|^(?=.*\b(link|lien|enlace|button|botón|bouton|pulsante|knop)\b).*({_WITHDRAWING})"
    rf"|^(?=.*\b({_NOTHING})\b).*({_DECLINING})",
    re.IGNORECASE,
)


def _reworded(text: str) -> str:
    """A form may be in English though the study is not."""
    for translate in str, gettext:
        changes = {translate(ours): translate(theirs) for ours, theirs in _OURS.items()}
        for ours, theirs in (changes | {f" {translate(ours)}": "" for ours in _LEFT_OUT}).items():
            words = (re.escape(word) for word in re.split(r"\s", ours.partition("[[")[0]))
            pattern = re.sub("['’]", "['’]", r"\s+".join(words))
            text = re.sub(pattern, theirs.partition("[[")[0], text)
    return text


def doubtful_sentences(consent: ConsentVersion, language: str) -> list[str]:
    """The researcher's own sentences that seem to describe our survey. They are hers to change."""
    with speaking(language):
        sentences = re.split(r"(?<=[.!?])\s+|\n", _reworded(consent.text))
    return [sentence for sentence in sentences if _DOUBTFUL.search(sentence)]


def consent_markup(consent: ConsentVersion | None) -> str:
    """In the active language. Whatever the form says, it ends with what Qualtrics does."""
    if not consent:
        return gettext("[Put your approved consent form here.]")
    consent = copy(consent)
    heading, applies = say("qualtrics.heading"), say("qualtrics.applies")
    points = (f"- {say(f'qualtrics.{key}')}" for key in ("stores", "declining", "withdrawing"))
    consent.text = "\n".join([_reworded(consent.text), "", f"# {heading}", applies, "", *points])
    return render_to_string("survey/form.html", {"consent": consent})
