"""How many questions a study needs for its people, by formula, so that a page need not wait.

It approximates the simulation in `analysis.stats.power`, which stands for the report's test.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal, localcontext
from math import comb, sqrt
from statistics import NormalDist
from typing import Any

from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_PLANNED_PARTICIPANTS, MAX_QUESTIONS_PER_MODALITY
from predictor.sense.selection.rates import NODES, normal_mean, selection_rates
from predictor.sense.selection.settings import DEFAULTS, Settings
from predictor.sense.wording import counted

PEOPLE = 300
PAPER_EFFECT = 0.37
"""The mean correlation of rating with selection rate in the paper's study."""
WORD_SD = 0.45
"""Spreads selection rates by a standard deviation near .14. The paper's run from .08 to .19."""
SLOPE_SD = 0.3
"""How people differ in the effect, in logits per SD of the predictor: about as in the paper."""
ALPHA = 0.05
ENOUGH = 0.8
NEARLY = 0.9
"""If enough is out of reach, this share of the most will do: the last questions add little."""

_NORMAL = NormalDist()
_EFFICIENCY = 0.97
"""Against the simulation: rivals' appeals add a little noise."""


@dataclass(frozen=True)
class Size:
    """All that power depends on. `questions` and `per_participant` are for each modality."""

    people: int
    modalities: int
    questions: int
    per_participant: int
    targets: int
    distractors: int

    @classmethod
    def of(cls, settings: Settings, people: int) -> "Size":
        """The settings must name their modalities, as they do after `within`."""
        if not 1 <= people <= MAX_PLANNED_PARTICIPANTS:
            raise SenseError(f"A study can be sized for 1 to {MAX_PLANNED_PARTICIPANTS:,} people.")
        shape = settings.questions, settings.per_participant, settings.targets, settings.distractors
        return cls(people, len(settings.modalities), *shape)

    def power(self, effect: float = PAPER_EFFECT) -> float:
        """The chance that a modality shows the effect after Holm's correction, if all have it."""
        levels = [ALPHA / left for left in range(self.modalities, 0, -1)]
        return _share_after_holm([self._power_at(level, effect) for level in levels])

    def _power_at(self, level: float, effect: float) -> float:
        """Of a two-sided t test of targets against distractors, over both words and people.

        Its degrees of freedom are Satterthwaite's. The noncentral t is taken as normal (Abramowitz
        and Stegun, 26.7.10).
        """
        options = self.targets + self.distractors
        trials = self.people * min(self.per_participant, self.questions)
        questions = min(self.questions, trials)
        of_words = questions * (options - 1) - 1
        if of_words < 1 or self.people < 2:
            return 0
        shape = self.targets, self.distractors
        kinds = [selection_rates(*shape, effect, SLOPE_SD * z, WORD_SD) for z, _ in NODES]
        gaps = [high - low for (high, *_), (low, *_) in kinds]
        (words, answers), (other_words, other_answers) = (
            [normal_mean(kind[at] for kind in role) for at in (1, 2)]
            for role in zip(*kinds, strict=True)
        )
        # The rarer role weighs more in their difference, but the test pools the words' variances.
        pairs = questions * self.targets * self.distractors
        noise = (self.distractors * answers + self.targets * other_answers) * questions / trials
        pooled = (self.targets * words + self.distractors * other_words + noise) / pairs
        actual = (self.distractors * words + self.targets * other_words + noise) / pairs
        people = normal_mean((gap - normal_mean(gaps)) ** 2 for gap in gaps) / self.people
        freedom = (pooled + people) ** 2 / (pooled**2 / of_words + people**2 / (self.people - 1))
        z = _NORMAL.inv_cdf(1 - level / 2)
        room = 1 - z**2 / (2 * freedom * (1 - 1 / (4 * freedom)) ** 2)
        if room <= 0:
            return 0
        shift = _EFFICIENCY * normal_mean(gaps) / sqrt(pooled + people)
        spread = sqrt((actual + people) / (pooled + people) + 1 / room - 1)
        return sum(_NORMAL.cdf((side * shift - z / sqrt(room)) / spread) for side in (1, -1))

    def fitted(self) -> "Size":
        """With the fewest questions that give enough power, or else nearly the most there is."""
        counts = range(self.per_participant, MAX_QUESTIONS_PER_MODALITY + 1)
        best = replace(self, questions=counts[-1]).power()
        goal = ENOUGH if best >= ENOUGH else best * NEARLY
        at = bisect_left(counts, goal, key=lambda n: replace(self, questions=n).power())
        return replace(self, questions=counts[at])

    def people_needed(self) -> int | None:
        """The fewest who give these questions enough power, if any number does."""
        counts = range(1, MAX_PLANNED_PARTICIPANTS + 1)
        at = bisect_left(counts, ENOUGH, key=lambda n: replace(self, people=n).power())
        return counts[at] if at < len(counts) else None

    def told(self, opening: str = "With") -> str:
        """The power and, if it is not enough, what would be."""
        power = self.power()
        corrected = f", after correction for {self.modalities} modalities" * (self.modalities > 1)
        give = counted(self.questions, "question per modality gives", "questions per modality give")
        text = (
            f"{opening} {counted(self.people, 'person', 'people')}, {give} "
            f"{percent_told(power)} power for the paper’s effect (r = {f'{PAPER_EFFECT}'[1:]})"
            f"{corrected}."
        )
        if power >= ENOUGH:
            return text
        people, fitted = self.people_needed(), self.fitted()
        ways = [f"{people:,} people"] if people else []
        if fitted.power() >= ENOUGH:
            ways.append(f"{fitted.questions} questions per modality")
        elif not people and (people := fitted.people_needed()):
            ways.append(f"{people:,} people and {fitted.questions} questions per modality")
        takes = ", or ".join(ways) or "more people and more questions"
        return f"{text} For {ENOUGH:.0%} it would take {takes}."


def sized(
    dimensions: Sequence[str], people: int = PEOPLE, questions: int | None = None, **chosen: Any
) -> Settings:
    """Settings in which `questions`, unless given, suit the people. The paper's preset keeps 4."""
    share = min(chosen.get("per_participant", 1), MAX_QUESTIONS_PER_MODALITY)
    count = max(DEFAULTS.questions, share) if questions is None else questions
    settings = Settings(questions=count, **chosen).within(dimensions)
    size = Size.of(settings, people)
    if questions is None and settings.preset != "paper":
        return replace(settings, questions=size.fitted().questions)
    return settings


def percent_told(power: float) -> str:
    """Rounded down, so that too little never reads as enough, and never a certainty."""
    return f"{min(int(100 * power), 99)}%"


def _share_after_holm(chances: Sequence[float]) -> float:
    """The mean share of independent tests that pass, from one test's chance at each of the levels.

    Bolshev's recursion. It subtracts nearly equal numbers, so it needs more digits than a float's.
    """
    with localcontext(prec=len(chances) + 20):
        misses = [1 - Decimal(chance) for chance in chances]
        all_pass = [Decimal(1)]
        for tests in range(1, len(chances) + 1):
            stops = [comb(tests, n) * all_pass[n] * misses[n] ** (tests - n) for n in range(tests)]
            all_pass.append(1 - sum(stops, Decimal(0)))
        return sum(n * float(stop) for n, stop in enumerate([*stops, all_pass[-1]])) / len(chances)
