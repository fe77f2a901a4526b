"""The studies whose power is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.modalities import MODALITIES


@dataclass(frozen=True)
class Plan:
    """Every number of `participants` is tried with every number of `questions` per modality."""

    participants: Sequence[int] = (25, 50, 100, 200, 281, 500, 1000)
    questions: Sequence[int] = (4, 8, 12, 16, 24)
    per_participant: int = 2
    targets: int = 3
    distractors: int = 4
    modalities: int = len(MODALITIES)
    """How many tests Holm's correction covers."""

    def __post_init__(self) -> None:
        options = self.targets + self.distractors
        for name, values, most in (
            ("participants", self.participants, limits.MAX_PLANNED_PARTICIPANTS),
            ("questions per modality", self.questions, limits.MAX_PLANNED_QUESTIONS),
            ("questions per participant", [self.per_participant], limits.MAX_PLANNED_QUESTIONS),
            ("targets", [self.targets], limits.MAX_PLANNED_OPTIONS - 1),
            ("distractors", [self.distractors], limits.MAX_PLANNED_OPTIONS - 1),
            ("words in a question", [options], limits.MAX_PLANNED_OPTIONS),
            ("modalities", [self.modalities], limits.MAX_PLANNED_QUESTIONS),
        ):
            if not 1 <= len(values) <= limits.MAX_PLANNED_SIZES:
                raise SenseError(f"Give from 1 to {limits.MAX_PLANNED_SIZES} numbers of {name}.")
            if not 1 <= min(values) <= max(values) <= most:
                raise SenseError(f"The number of {name} must be from 1 to {most:,}.")
        if sum(self.questions) > (
            most := limits.MAX_PLANNED_ANSWERS // comb(options, self.targets)
        ):
            raise SenseError(
                f"With {self.targets} targets in {options} words, the numbers of questions can add "
                f"up to {most} at most. Try fewer at a time."
            )
