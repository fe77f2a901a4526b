"""The consent form as it is true of Qualtrics, which keeps other things than our own survey."""

import re
from copy import copy

from django.template.loader import render_to_string

from sense_study.survey.models import ConsentVersion

# The templates' own sentences about our survey, as each release has worded them.
_OURS = {
    "Every page has a link with which you can withdraw, and the last page gives you a private "
    "link for doing so later.": "To withdraw, contact the researcher named on this form.",
    "and every page has a link with which you can withdraw, which erases your answers.": (
        "and you can ask the researcher to erase your answers."
    ),
    "Withdrawing erases your answers and any recruiting-site id from the survey's database at "
    "once. What remains is a record that someone agreed and then withdrew and, apart from that "
    "record, a scrambled form of the id that stops it being used again.": (
        "We will then erase your answers and any recruiting-site id."
    ),
    "we need your private link, your completion code or your recruiting-site id.": (
        "we need your recruiting-site id or, if you have none, the date and time that you took "
        "part, which may not be enough to tell your answers from other people's."
    ),
    "It is stored apart from your answers, but the researchers can link the two.": (
        "It is stored with your answers."
    ),
    "The data are kept on ": "Qualtrics collects and stores the data. Our own copy is kept on ",
    "Only the research team and those who run that server": (
        "Only the research team, Qualtrics and those who run that server"
    ),
    "The survey does not ask for your name or email address, and does not store your IP address.": (
        "The survey does not ask for your name or email address."
    ),
    " Its pages load nothing from other sites.": "",
    " If you agree, it sets one cookie, which lasts until you close your browser, only so that "
    "you can carry on where you stopped.": "",
    " If you agree, it sets one cookie, which lasts at most 30 days, only so that you can carry "
    "on where you stopped, or withdraw.": "",
    " If you decline, it stores nothing about you.": "",
    " If you decline, it stores nothing about you, except your SONA code for as long as it takes "
    "to grant any credit that is due.": "",
    " If you decline, it stores nothing about you, except that a code from SONA is kept for as "
    "long as it takes to grant any credit that is due.": "",
}
_DOUBTFUL = re.compile(
    r"private link|cookie|stored (apart|separately)|other sites|scrambled"
    r"|^(?=.*\b(link|button)\b).*withdraw"
    r"|^(?=.*(\bnothing\b|\bno (record|data|information)\b)).*(declin|refus|not agree|not consent)",
    re.IGNORECASE,
)


def _reworded(text: str) -> str:
    for ours, theirs in _OURS.items():
        text = re.sub(re.escape(ours).replace(r"\ ", r"\s+").replace("'", "['’]"), theirs, text)
    return text


def doubtful_sentences(consent: ConsentVersion) -> list[str]:
    """The researcher's own sentences that seem to describe our survey. They are hers to change."""
    sentences = re.split(r"(?<=[.!?])\s+|\n", _reworded(consent.text))
    return [sentence for sentence in sentences if _DOUBTFUL.search(sentence)]


def consent_markup(consent: ConsentVersion | None) -> str:
    """Whatever the form says, it ends with what Qualtrics does."""
    if consent:
        consent = copy(consent)
        consent.text = f"{_reworded(consent.text)}\n\n{render_to_string('consent/qualtrics.txt')}"
    return render_to_string("formats/qsf_consent.html", {"consent": consent})
