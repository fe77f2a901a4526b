"""What a researcher may choose about a design."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_OPTIONS, MAX_QUESTIONS_PER_MODALITY, check_seed
from predictor.sense.modalities import modality_named
from predictor.sense.questions.design import DISTRACTOR, TARGET
from predictor.sense.selection.constraints import PRESETS

SHAPE = {
    "questions": "questions per modality or form",
    "per_participant": "how many of a modality's questions one person answers",
    "targets": "targets per question",
    "distractors": "distractors per question",
    "seed": "another number gives other words",
}
"""The settings that every kind of study has."""


@dataclass(frozen=True)
class Settings:
    """The shape of a study. The numbers default to the paper's."""

    preset: str = "matched"
    modalities: Sequence[str] = ()
    """Empty means every dimension of the pool."""
    questions: int = 4
    targets: int = 3
    distractors: int = 4
    per_participant: int = 2
    """How many of each modality's questions one person answers."""
    seed: int = 0

    def __post_init__(self) -> None:
        if self.preset not in PRESETS:
            raise SenseError(f"There is no preset {self.preset!r}. Choose {' or '.join(PRESETS)}.")
        if not 1 <= self.questions <= MAX_QUESTIONS_PER_MODALITY:
            raise SenseError(f"A modality can have 1 to {MAX_QUESTIONS_PER_MODALITY} questions.")
        if min(self.targets, self.distractors) < 1:
            raise SenseError("A question needs at least one target and one distractor.")
        if self.targets + self.distractors > MAX_OPTIONS:
            raise SenseError(f"A question can show at most {MAX_OPTIONS} words.")
        if not 1 <= self.per_participant <= self.questions:
            raise SenseError(
                f"A participant can answer 1 to {self.questions} of a modality's "
                f"{self.questions} questions, not {self.per_participant}."
            )
        check_seed(self.seed)

    @property
    def needed(self) -> dict[str, int]:
        """How many words of each role a modality takes."""
        return {
            TARGET: self.questions * self.targets,
            DISTRACTOR: self.questions * self.distractors,
        }

    def shortfall(self, name: str, found: Sequence[int], rules: Sequence[str]) -> str:
        """What a modality lacks, if anything, given how many words meet each role's rule."""
        return " ".join(
            f"{name} needs {needed} {role}s, but only {n} words {rule}: {needed - n} too few."
            for (role, needed), n, rule in zip(self.needed.items(), found, rules, strict=True)
            if n < needed
        )

    def within(self, dimensions: Sequence[str]) -> "Settings":
        """With the modalities spelled as the pool spells them: `Foot/leg` becomes `foot_leg`."""
        chosen = {modality_named(name, dimensions, "The pool"): None for name in self.modalities}
        return replace(self, modalities=tuple(chosen or dimensions))


DEFAULTS = Settings()
