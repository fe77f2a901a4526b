"""Each exported column, declared once with its description. The codebook is made from these."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from analysis.formats.exporting.records import Export, Record
from analysis.formats.qualtrics.layout import background_ids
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
    _field("flag_same_positions", "1 if they picked the same positions on nearly every page."),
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
    "question": "The question's name. Each question has its own set of words.",
    "modality": "The sense or part of the body that the question asks about.",
    "prompt": "The question as participants read it.",
    "word": "A nonce word that the question offers.",
    "role": "target if the word is expected to be chosen, distractor if not.",
    "rating": "The model's rating of the word on the question's modality, from 0 to 1.",
    "form": "The word beginning or ending that the question's targets carry.",
}
ANSWER = {
    "chosen": "1 if they chose the word, 0 if not.",
    "position": "The word's place on the page, from 1. Empty if unknown.",
    "trial": "The question's place among those that they answered, from 1. Empty if unknown.",
    "response_ms": "Milliseconds that they spent on the question. Empty if unknown.",
}


def design_columns(export: Export) -> dict[str, str]:
    return {name: _DESIGN.get(name) or measure_told(name) for name in export.design}


def word_columns(export: Export) -> dict[str, str]:
    return {name: text for name, text in design_columns(export).items() if name != "prompt"}


def recruiter_columns(export: Export) -> list[PersonColumn]:
    return _RECRUITER if export.recruiter_ids else []


def background_columns(export: Export) -> list[PersonColumn]:
    def answer(question: str, record: Record) -> object:
        return record.person.background.get(question)

    items = list(export.items.values())
    return [
        PersonColumn(
            background_ids(items, n)[0], question, partial(answer, question), bool(offered)
        )
        for n, (question, offered) in enumerate(export.background.items(), 1)
    ]


def person_columns(export: Export) -> list[PersonColumn]:
    return [*PERSON, DURATION, *background_columns(export), *recruiter_columns(export)]
