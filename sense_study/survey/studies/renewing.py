"""Texts that are still ours keep up with a draft. Hers are never touched."""

import re

from sense_study.survey.language.codes import primary
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.consent import WORDED, add_consent, fields_of, template_fields
from sense_study.survey.studies.usual_prompts import translate_prompts, usual_in
from sense_study.survey.studies.wording import worded


def keep_up(study: Study, before: dict[str, str]) -> None:
    """`before` is what `worded` gave before the study changed."""
    if ours := [name for name, text in before.items() if getattr(study, name) == text]:
        now = worded(study.stimuli, study.language)
        for name in ours:
            setattr(study, name, now[name])
        study.save(update_fields=ours)


def renew_texts(study: Study, was: str, actor: Actor) -> None:
    """Call in the transaction that changes a draft's language, which `was` another."""
    keep_up(study, worded(study.stimuli, was))
    for source in {was, "en"}:
        translate_prompts(study.stimuli, source, study.language)
    if consent := study.consents.first():
        fields = fields_of(consent)
        old, new = template_fields(study, was), template_fields(study, study.language)
        ours = [name for name in WORDED if _untimed(fields[name]) == _untimed(old[name])]
        add_consent(study, actor, **fields | {name: new[name] for name in ours})


def _untimed(text: str) -> str:
    """The study may have been of another length when she saved the template."""
    return re.sub(r"\d+ \w+(?=\.)", "", text)


def still_in(study: Study, code: str) -> list[str]:
    """What still has some of our sentences in this language, if the study is in another."""
    if primary(study.language) == code:
        return []
    ours = worded(study.stimuli, code)
    left = {f"the {name}": _shares(getattr(study, name), text) for name, text in ours.items()}
    # Usual prompts follow every change of language, so they are only ever left in English.
    left["the prompts"] = code == "en" and bool(usual_in(study.stimuli, code, code))
    left["the consent form"] = consent_is_in(study, code)
    return [name for name, there in left.items() if there]


def consent_is_in(study: Study, code: str) -> bool:
    consent = study.consents.first()
    return bool(consent and _shares(consent.text, template_fields(study, code)["text"]))


def _shares(text: str, ours: str) -> bool:
    """A heading is too short to tell by: "Questions" is French too."""
    sentences = re.split(r"(?<=\.) |\n", ours)
    return any(each in text for each in sentences if len(each.split()) > 3)
