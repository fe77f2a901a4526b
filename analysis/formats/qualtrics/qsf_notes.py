"""What the researcher must know and do, because a QSF cannot."""

from analysis.formats.exporting.records import Export
from analysis.formats.qualtrics import layout
from analysis.formats.qualtrics.languages import qualtrics_code
from analysis.formats.qualtrics.qsf_consent import doubtful_sentences
from analysis.formats.qualtrics.qsf_endings import completion_url
from analysis.formats.qualtrics.question_types import type_of
from sense_study.survey.language.codes import is_shipped, name_of
from sense_study.survey.language.texts.qualtrics import QSF
from sense_study.survey.models import Study
from sense_study.survey.studies.consent import consent_problems
from sense_study.survey.studies.rewording import english_left


def told(export: Export) -> str:
    """A paragraph for each point."""
    notes = [
        "This QSF has not been tried in Qualtrics itself. Preview it there before you recruit.",
        *_differences(export),
        *_language(export.study),
        *_consent(export.study),
        *_ending(export.study),
    ]
    return "\n\n".join(notes)


def _differences(export: Export) -> list[str]:
    study, items = export.study, list(export.items.values())
    dimensions = layout.randomisers(items).values()
    drawn = any(len(own) > study.questions_per_participant for own in dimensions)
    shown = [
        (item.asked.modality, item.asked.cue, word) for item in items for word in item.asked.words
    ]
    balancing = (
        "Our balancing is not carried. Qualtrics shows each question to equally many people who "
        "start, and does not make up for those who leave or are excluded."
    )
    if len(set(shown)) < len(shown):
        balancing += " It knows nothing of items, so a person may meet one again by chance."
    notes = {
        balancing: drawn,
        "Each dimension's questions stay together there, where this study mixes them.": (
            len(dimensions) > 1 and not study.in_blocks
        ),
        "Attention checks come at random before, between or after the dimensions. They are "
        "marked when you import the responses, so everyone gets the same ending.": (
            study.attention_checks
        ),
        "The quota is not carried: close the survey or set one in Qualtrics.": study.quota,
    }
    caveats = dict.fromkeys(type_of(item.asked).caveat for item in items)
    return [note for note, applies in notes.items() if applies] + list(filter(None, caveats))


def _language(study: Study) -> list[str]:
    name, notes = name_of(study.language), [english_left(study)]
    if not is_shipped(study.language):
        if any(text.key not in study.wording.own for text in QSF):
            notes.append("Translate the texts under “Only in Qualtrics” on the Language tab.")
        notes.append(
            f"We cannot read a consent form in {name}. In Qualtrics, take out what holds only for "
            "our own survey: its withdrawal link, its cookie, and what it does not store."
        )
    if not qualtrics_code(study.language):
        notes.append(
            f"We know no Qualtrics code for {name}, so its own messages will be in English "
            "until you set the survey's language."
        )
    return list(filter(None, notes))


def _consent(study: Study) -> list[str]:
    consent, notes = study.consents.first(), []
    if consent_problems(consent):
        notes.append(
            "The consent form is not ready: finish it here or in Qualtrics before you recruit."
        )
    if consent:
        notes.append(
            "The consent form is reworded for Qualtrics, and ends with what Qualtrics keeps. "
            "Have your ethics board approve that version."
        )
        if doubtful := doubtful_sentences(consent, study.language):
            quoted = " ".join(f"“{sentence}”" for sentence in doubtful)
            notes.append(f"Your own words are unchanged, and these may be untrue there: {quoted}")
    return notes


def _ending(study: Study) -> list[str]:
    if study.recruiter == Study.Recruiter.SONA:
        return ["In Qualtrics, make the end of the survey redirect to SONA's completion link."]
    if study.completion_code and study.completion_code not in completion_url(study):
        return [
            "Nobody is given the completion code until you put it in Qualtrics' end-of-survey "
            "message, which a QSF cannot hold."
        ]
    return []
