"""What a QSF cannot carry: reasons to refuse one, and what the researcher must know."""

from analysis.formats.exporting.records import Export
from analysis.formats.qualtrics import layout
from analysis.formats.qualtrics.qsf_consent import doubtful_sentences
from analysis.formats.qualtrics.qsf_endings import completion_url
from analysis.formats.qualtrics.question_types import type_of
from predictor.sense import limits
from predictor.sense.errors import SenseError
from sense_study.survey.models import Study
from sense_study.survey.studies.consent import consent_problems


def check_carried(export: Export) -> None:
    """Refuse where the survey in Qualtrics would be another study."""
    stimuli = export.study.stimuli
    media = [f"{k}s" for k in ("sound", "picture") if stimuli.items.exclude(**{k: ""}).exists()]
    if media:
        raise SenseError(
            f"A QSF cannot carry this study's {' and '.join(media)}, and without them it would be "
            "another study. Run it here: the responses can still be exported in Qualtrics' layout."
        )
    if (questions := stimuli.questions.count()) > limits.MAX_QUALTRICS_QUESTIONS:
        raise SenseError(
            f"This study has {questions:,} questions, and in Qualtrics each needs a block of its "
            f"own. We write a QSF for at most {limits.MAX_QUALTRICS_QUESTIONS:,}. "
            "Run it here, or make a study with fewer."
        )
    if stimuli.questions.filter(prompt="").exists():
        raise SenseError(
            "This study's questions have no prompts, so a survey would not say what to judge. "
            "Export the design, fill in its prompts and import it as a new study."
        )


def told(export: Export) -> str:
    """A paragraph for each point."""
    notes = [
        "This QSF has not been tried in Qualtrics itself. Preview it there before you recruit.",
        *_differences(export),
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
        if doubtful := doubtful_sentences(consent):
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
