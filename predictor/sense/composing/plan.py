"""The size of a composed study. It needs only counts, so a form can show it as she types."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, comb, gcd

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.questions import Task, task_class
from predictor.sense.questions.design import TASK_COLUMNS
from predictor.sense.wording import counted

SECONDS = 8 * 60
"""One person's questions take about this long, unless there are too few items."""
SOUND_SECONDS = 2
"""To start a sound and hear it, before its length is known."""
FEWEST_PEOPLE = 30
"""With fewer, a test in which people vary has little power, however much each of them does."""
SHOWINGS = 3
"""In sets, one person sees an item this often at most."""
MEETINGS, ROUNDS, SETS = 3, 40, 50_000
"""Past any of these, more sets would add little, so people answer the same ones."""
SHAPE = {
    "set_size": "how many items a question shows (default: 4)",
    "picks": "how many of them a person chooses (default: 1)",
    "pages": "one person's questions on each dimension (default: about 8 minutes in all)",
    "people": "how many will take part; sets no quota (default: enough for good scores)",
    "rounds": "in how many sets each item stands (default: as many as those people can use)",
}


@dataclass(frozen=True)
class Plan:
    task: Task
    items: int
    dimensions: int
    set_size: int
    picks: int
    rounds: int
    """In how many of a dimension's questions each item stands."""
    pages: int
    """For one person, on each dimension."""
    people: int
    sounds: float = 0
    """The share of items that have one."""

    @property
    def questions(self) -> int:
        """On each dimension."""
        return self.items * self.rounds // self.set_size

    @property
    def judgements(self) -> float:
        """Of each item, on each dimension."""
        return self.people * self.pages * self.set_size / self.items

    def told(self, minutes: int = 0) -> str:
        """A stored study knows its `minutes` better."""
        each, pages = self.judgements, self.pages * self.dimensions
        seconds = pages * _page_seconds(self.task, self.set_size, self.picks, self.sounds)
        minutes = minutes or max(1, round(seconds / 60))
        about = "" if each.is_integer() else "about "
        count = f"{each:.2g}" if each < 10 else f"{each:,.0f}"
        items = f"each of the {self.items:,} items" if self.items > 1 else "the item"
        text = (
            f"{counted(self.people, 'person gives', 'people give')} {items} "
            f"{about}{count} judgement{'s' * (count != '1')}"
            f"{' on each dimension' * (self.dimensions > 1)}. Each person answers "
            f"{counted(pages, 'page')}, in about {counted(minutes, 'minute')}."
        )
        if each < self.task.enough:
            needed = _people_for(self.task, self.items, self.set_size, self.pages)
            text += f" The usual {self.task.enough} judgements would take {needed:,} people."
        return text


def task_named(name: str, points: Sequence[int] | int | None = None) -> Task:
    """`points` are a scale's ends, or how many it has from 1."""
    task = task_class(name, "task")
    if points is None:
        return task()
    ends = [1, *([points] if isinstance(points, int) else points)]
    if "points" not in task.takes or len(ends) not in (2, 3):
        raise SenseError("Only a scale has points: give their number, or its two ends.", "points")
    return task(**dict(zip(TASK_COLUMNS[1:], ends[-2:], strict=True)))


def plan_for(
    task: Task,
    items: int,
    dimensions: int,
    set_size: int | None = None,
    picks: int | None = None,
    rounds: int | None = None,
    pages: int | None = None,
    people: int | None = None,
    sounds: float = 0,
) -> Plan:
    """With good numbers for whatever is not given."""
    given = {"set_size": set_size, "picks": picks, "rounds": rounds, "pages": pages}
    for option, number in (given | {"people": people}).items():
        if number is not None and not 0 < number <= limits.MAX_PLANNED_PARTICIPANTS:
            most = limits.MAX_PLANNED_PARTICIPANTS
            raise SenseError(f"{number} is not a number from 1 to {most:,}.", option)
    if not dimensions:
        raise SenseError("Write a question for at least one dimension.", "ask")
    size, picks = _shape(task, items, set_size, picks or 1)
    step, possible = size // gcd(items, size), comb(items - 1, size - 1)
    fitting = int(SECONDS / _page_seconds(task, size, picks, sounds) / dimensions)
    share = pages or max(
        1, min(fitting, items * min(SHOWINGS, rounds or possible, possible) // size)
    )
    people = people or max(FEWEST_PEOPLE, _people_for(task, items, size, share))
    if rounds is None:
        useful = ceil(MEETINGS * (items - 1) / max(size - 1, 1))
        rounds = min(ceil(people * share * size / items), useful, ROUNDS)
        rounds = min(rounds, SETS * size // (items * dimensions))
        rounds = min(max(rounds, ceil(share * size / items)), possible)
    elif rounds > possible:
        raise SenseError(f"An item can stand in only {possible:,} different questions.", "rounds")
    rounds = ceil(rounds / step) * step
    plan = Plan(task, items, dimensions, size, picks, rounds, share, people, sounds)
    _check_size(plan)
    return plan


def _shape(task: Task, items: int, size: int | None, picks: int) -> tuple[int, int]:
    if picks > 1 and "picks" not in task.takes:
        raise SenseError(f"A {task.name} question has no number of picks to set.", "picks")
    size = size or min(max(task.usual_size, 2 * picks * (picks > 1)), items)
    if size > min(items, limits.MAX_OPTIONS):
        raise SenseError(
            f"A set cannot hold {size:,} of {items:,} items: the most is "
            f"{min(items, limits.MAX_OPTIONS)}.",
            "set_size",
        )
    if flaw := task.flaw(size, picks, ()):
        raise SenseError(f"With {counted(items, 'item')}, each question {flaw}")
    return size, picks


def _page_seconds(task: Task, size: int, picks: int, sounds: float) -> float:
    return task.seconds(size, picks) + size * sounds * SOUND_SECONDS


def _people_for(task: Task, items: int, size: int, pages: int) -> int:
    return ceil(task.enough * items / (size * pages))


def _check_size(plan: Plan) -> None:
    questions = plan.questions * plan.dimensions
    if questions > limits.MAX_QUESTIONS or questions * plan.set_size > limits.MAX_DEALT:
        raise SenseError(
            f"That makes {questions:,} questions. The limit is {limits.MAX_QUESTIONS:,}, which "
            f"show {limits.MAX_DEALT:,} items in all. Use fewer items, dimensions or rounds."
        )
    if plan.pages > plan.questions:
        raise SenseError(
            f"A dimension has only {plan.questions:,} different questions for a person.", "pages"
        )
    if plan.pages * plan.dimensions > limits.MAX_PAGES:
        raise SenseError(f"One person can be given at most {limits.MAX_PAGES:,} pages.", "pages")
