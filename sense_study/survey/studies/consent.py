"""Writing a study's consent form."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.template.loader import render_to_string
from django.utils.translation import gettext

from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_CONSENT_LENGTH
from sense_study.survey.language import speaking
from sense_study.survey.models import ConsentVersion, Study
from sense_study.survey.running.content import page_count
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.duration import estimated_minutes
from sense_study.survey.studies.stated_length import in_words, misstated, restated
from sense_study.survey.studies.wording import facts_of

WORDED = ("text", "protocol_number", "researcher_contact", "ethics_contact")
FIELDS = (*WORDED, "approval_expires", "minimum_age", "timed")

# A placeholder that has lost the brackets at one end still counts.
_PLACEHOLDER = re.compile(r"\[\[[^\[\]]*\]{0,2}|\]\]")


def placeholders(consent: ConsentVersion) -> list[str]:
    return [found for name in WORDED for found in _PLACEHOLDER.findall(getattr(consent, name))]


def _timed(consent: ConsentVersion) -> bool:
    """Her timing holds only while the study is as long as it was then."""
    return consent.timed_for == estimated_minutes(consent.study)


def length_problem(consent: ConsentVersion) -> str:
    minutes = estimated_minutes(consent.study)
    if _timed(consent) or not (stated := misstated(consent.text, minutes)):
        return ""
    return f"The consent form says “{stated[0]}”, but the study takes about {in_words(minutes)}."


def consent_problems(consent: ConsentVersion | None) -> list[str]:
    """Why real people cannot be shown this version."""
    if consent is None:
        return ["The study has no consent form."]
    problems = []
    if left := placeholders(consent):
        count = "a placeholder" if len(left) == 1 else f"{len(left)} placeholders"
        problems.append(f"The consent form still has {count}, starting with “{left[0][:60]}”.")
    if consent.expired:
        problems.append(f"The ethics approval expired on {consent.approval_expires}.")
    if problem := length_problem(consent):
        problems.append(f"{problem} Correct the form, or mark it as timed.")
    return problems


def _text(template: str, study: Study, language: str) -> str:
    facts, length = facts_of(study.stimuli), in_words(estimated_minutes(study), language)
    context = {"facts": facts, "things": facts.things, "pages": page_count(study), "length": length}
    return render_to_string(f"consent/{template}.txt", context).strip()


def template_fields(study: Study, language: str) -> dict[str, Any]:
    """With [[placeholders]] for the researcher to fill."""
    with speaking(language):
        return {
            "text": _text("template", study, language),
            "protocol_number": gettext("[[protocol number]]"),
            "researcher_contact": gettext("[[name, email and telephone]]"),
            "ethics_contact": gettext("[[ethics board, email and telephone]]"),
        }


def current_fields(study: Study) -> dict[str, Any]:
    """The latest version, or the template."""
    consent = study.consents.first()
    return fields_of(consent) if consent else template_fields(study, study.language)


def proposed_fields(study: Study) -> dict[str, Any]:
    """What the editor starts from: the current fields, with the study's length put right."""
    fields = current_fields(study)
    if not fields.get("timed"):
        fields["text"] = restated(fields["text"], estimated_minutes(study), study.language)
    return fields


def demo_fields(study: Study) -> dict[str, Any]:
    with speaking(study):
        return {
            "text": _text("demo", study, study.language),
            "protocol_number": gettext("None: this is a demo"),
            "researcher_contact": gettext("Whoever gave you this link"),
            "ethics_contact": gettext("None: no ethics board has reviewed this demo"),
        }


def fields_of(consent: ConsentVersion) -> dict[str, Any]:
    fields = {name: getattr(consent, name) for name in (*WORDED, "approval_expires")}
    return fields | {"minimum_age": consent.stated_age, "timed": _timed(consent)}


@transaction.atomic
def add_consent(study: Study, actor: Actor, timed: bool = False, **fields: Any) -> ConsentVersion:
    """The version that people see from now on. Nothing is added if nothing has changed.

    With `timed`, the length that the text states is taken as measured, whatever we estimate.
    """
    study.lock()
    current = study.consents.first()
    consent = ConsentVersion(study=study, number=current.number + 1 if current else 1, **fields)
    consent.text = "\n".join(consent.text.strip().splitlines())
    consent.timed_for = estimated_minutes(study) if timed else None
    if len(consent.text) > MAX_CONSENT_LENGTH:
        raise SenseError(f"The text is over the limit of {MAX_CONSENT_LENGTH:,} characters.")
    try:
        consent.clean_fields()
    except ValidationError as error:
        name, reasons = next(iter(error.message_dict.items()))
        raise SenseError(f"{name.replace('_', ' ').capitalize()}: {reasons[0]}") from None
    if current and fields_of(current) == fields_of(consent):
        return current
    if study.state == Study.State.OPEN and (problems := consent_problems(consent)):
        raise SenseError(f"An open study cannot show this version. {' '.join(problems)}")
    consent.save()
    audit(study, actor, "changed consent", f"Version {consent.number}")
    return consent
