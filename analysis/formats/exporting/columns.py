"""Each exported column, declared once with its description. The codebook is made from these."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from analysis.formats.exporting.records import Export, Record
from analysis.formats.trials.long_names import column_for
from predictor.sense.questions.design import aim_of
from predictor.sense.questions.measures import measure_told


@dataclass(frozen=True)
class PersonColumn:
    name: str
    description: str
    value: Callable[[Record], object]
    shareable: bool = True
    """Whether it can go into a public bundle: free text and outside ids may identify someone."""


def _field(name: str, description: str, field: str = "", shareable: bool = True) -> PersonColumn:
    """A field of the participant, with true and false as 1 and 0."""

    def value(record: Record) -> object:
        found = getattr(record.person, field or name)
        return int(found) if isinstance(found, bool) else found

    return PersonColumn(name, description, value, shareable)


_private = partial(_field, shareable=False)

PERSON = [
    PersonColumn(
        "simulated",
        "1 if a program made up these answers, 0 if a person gave them.",
        lambda record: int(record.person.kind == "simulated"),
    ),
    _field("finished", "1 if they reached the end of the survey."),
    _field("included", "1 if the analysis includes them: finished, not excluded, in the quota."),
    _private("excluded_reason", "Why they were excluded, if they were."),
    _field("flag_speeding", "1 if their median response time was under the study's threshold."),
    _field("flag_same_positions", "1 if they answered in the same places on nearly every page."),
    _field("failed_checks", "How many attention checks they failed."),
    _field(
        "consent_version",
        "The version of the consent form that they agreed to. Empty if they were imported.",
        "consent__number",
    ),
    _field("beyond_quota", "1 if they are left out only because the quota was already met."),
]
DURATION = _field("duration_seconds", "Seconds from consent to the end of the survey, if known.")
RESPONSE_ID = _private("response_id", "The participant's id in the study.")
ANONYMOUS_ID = PersonColumn(
    "response_id", "A participant, numbered for this dataset alone.", lambda r: f"P{r.number:05}"
)
_RECRUITER = [
    _private("recruiter_id", "Their id on the recruiter's site.", "recruiter_id__value"),
    _private("completion_code", "The code that they were given at the end."),
]
_DESIGN = {
    "question": "The question's name. Each question has its own set of items.",
    "modality": "The dimension that the question asks about.",
    "prompt": "The question as participants read it. Empty if an imported file did not say.",
    "word": "An item that the question offers, or asks about.",
    "role": "target if the item is expected to be favoured, distractor if not. Empty if neither.",
    "rating": "A model's rating of the item on the question's dimension, from 0 to 1, if any.",
    "task": "How a question is answered.",
    "scale_low": "The lowest point of the scale.",
    "scale_high": "The highest point of the scale.",
    "picks": "How many items a person chooses, where they choose several.",
    "cue": "The item that is shown or played above the options.",
    "labels": "What the page calls the best and the worst, or the scale's points, split by |.",
    "sound": "The name of the item's sound file.",
    "picture": "The name of the item's picture file.",
    "cue_sound": "The name of the cue's sound file.",
    "cue_picture": "The name of the cue's picture file.",
    "study_language": "The language in which participants were addressed, as a BCP 47 code.",
    "words_language": "The language of the items, as a BCP 47 code.",
}
_FORM = "The word beginning or ending that the question's targets carry."
_ANSWER = {
    "position": "The item's place on the page, from 1. Empty if unknown.",
    "trial": "The question's place among those that they answered, from 1. Empty if unknown.",
    "response_ms": "Milliseconds that they spent on the question. Empty if unknown.",
}


def design_columns(export: Export) -> dict[str, str]:
    told = _DESIGN | dict.fromkeys(aim_of(export.design).columns, _FORM)
    return {name: told.get(name) or measure_told(name) for name in export.design_file}


def word_columns(export: Export) -> dict[str, str]:
    """The design's, under names that the long table does not use for something else."""
    own = {column_for(name): text for name, text in design_columns(export).items()}
    return own | {"design_row": "The row of the design that holds this option, from 1."}


def answer_columns(export: Export) -> dict[str, str]:
    task = export.study.stimuli.task
    return {task.column: task.column_meaning} | _ANSWER


def recruiter_columns(export: Export) -> list[PersonColumn]:
    return _RECRUITER if export.recruiter_ids else []


def background_columns(export: Export) -> list[PersonColumn]:
    def answer(question: str, record: Record) -> object:
        return record.person.background.get(question)

    return [
        PersonColumn(f"background{n}", question, partial(answer, question), bool(offered))
        for n, (question, offered) in enumerate(export.background.items(), 1)
    ]


def person_columns(export: Export) -> list[PersonColumn]:
    return [*PERSON, DURATION, *background_columns(export), *recruiter_columns(export)]
