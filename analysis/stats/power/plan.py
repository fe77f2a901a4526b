"""The studies whose power is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.modalities import MODALITIES
from predictor.sense.questions import CHOOSE, task_class
from predictor.sense.questions.design import aim_of, task_of

if TYPE_CHECKING:
    import pandas as pd

SHAPE = (
    *("participants", "questions", "per_participant", "task"),
    *("targets", "distractors", "items", "points", "modalities"),
)
"""What a form or a command can set."""
IN_SETS: dict[str, Any] = {"questions": (4, 8, 12, 16, 24), "per_participant": 2}
ALONE: dict[str, Any] = {"questions": (20, 40, 80, 160), "per_participant": 20}
"""The defaults where a question holds one item, and so tells less."""


@dataclass(frozen=True)
class Plan:
    """Every number of `participants` is tried with every number of `questions` per dimension.

    Where items are judged one at a time, `targets` and `distractors` give only their proportion.
    """

    participants: Sequence[int] = (25, 50, 100, 200, 281, 500, 1000)
    questions: Sequence[int] = ()
    per_participant: int = None  # type: ignore[assignment]
    targets: int = 3
    distractors: int = 4
    modalities: int = len(MODALITIES)
    """How many tests Holm's correction covers."""
    task: str = CHOOSE.name
    points: int = 7
    """Of a scale."""
    items: int | None = None
    """Per dimension, if they are dealt into several questions each."""
    design: pd.DataFrame | None = field(default=None, compare=False, repr=False)
    """Real questions in the place of a shape. See `of`."""
    predictors: Sequence[str] = ()
    """Of the design's model. The first has the effect."""

    @classmethod
    def given(cls, **options: Any) -> Plan:
        """With the default for whatever is None or empty."""
        return cls(**{name: value for name, value in options.items() if not _unset(value)})

    @classmethod
    def of(
        cls,
        design: pd.DataFrame,
        per_participant: int,
        participants: Sequence[int] = (),
        predictors: Sequence[str] = (),
    ) -> Plan:
        """For a design's own questions."""
        return cls.given(
            participants=participants,
            per_participant=per_participant,
            modalities=design.groupby(tests_in(design, predictors)).ngroups,
            task=task_of(design).name,
            design=design,
            predictors=predictors,
        )

    def __post_init__(self) -> None:
        for name, default in (IN_SETS if task_class(self.task).relative else ALONE).items():
            if _unset(getattr(self, name)):
                object.__setattr__(self, name, default)
        options = self.targets + self.distractors
        for name, values, least, most in (
            ("participants", self.participants, 1, limits.MAX_PLANNED_PARTICIPANTS),
            ("questions per dimension", self.questions, 1, limits.MAX_PLANNED_QUESTIONS),
            ("questions per participant", [self.per_participant], 1, limits.MAX_PLANNED_QUESTIONS),
            ("targets", [self.targets], 1, limits.MAX_OPTIONS - 1),
            ("distractors", [self.distractors], 1, limits.MAX_OPTIONS - 1),
            ("items in a question", [options], 2, limits.MAX_OPTIONS),
            ("dimensions", [self.modalities], 1, limits.MAX_DIMENSIONS),
            ("points", [self.points], 2, limits.MAX_SCALE_POINTS),
            ("items", [options if self.items is None else self.items], options, limits.MAX_ITEMS),
        ):
            if not 1 <= len(values) <= limits.MAX_PLANNED_SIZES:
                raise SenseError(f"Give from 1 to {limits.MAX_PLANNED_SIZES} numbers of {name}.")
            if not least <= min(values) <= max(values) <= most:
                raise SenseError(f"The number of {name} must be from {least} to {most:,}.")


def tests_in(design: pd.DataFrame, predictors: Sequence[str]) -> list[str]:
    """The columns that tell one test's questions from another's."""
    return ["modality", *(() if predictors else aim_of(design).columns)]


def _unset(value: object) -> bool:
    return value is None or (isinstance(value, Sequence) and not value)


def usual(name: str) -> str:
    """A default in words.

    >>> usual("per_participant")
    '2, or 20 for a scale'
    """
    both = (getattr(Plan(**defaults), name) for defaults in (IN_SETS, ALONE))
    told = (" ".join(map(str, each if isinstance(each, tuple) else [each])) for each in both)
    sets, alone = told
    return sets if sets == alone else f"{sets}, or {alone} for a scale"
