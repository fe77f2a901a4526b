"""People and their answers as a file gives them, before anything is stored."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from predictor.sense.files.reading import Reading
from sense_study.survey.models.participant import Answer


@dataclass
class Response:
    row: int
    answers: list[Answer]
    """Each names its question by its place in the design."""
    fields: dict[str, Any]
    """Those of a `Participant`. Flags are here only if the file has them."""
    dates: list[str]
    checks: list[Answer] = field(default_factory=list)
    """Their answers to attention checks, if the file has those."""


@dataclass
class Found:
    reading: Reading
    responses: list[Response] = field(default_factory=list)
    in_order: bool = False
    """Whether the file says in which order each person met their questions."""
    languages: Counter[str] = field(default_factory=Counter)
    """Those in which people took the survey, where Qualtrics says."""
