"""Which column of a table of trials is which. Forms load this, so it imports nothing heavy."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from predictor.sense.errors import SenseError
from predictor.sense.files.roles import TableFile
from predictor.sense.files.tables import name_key
from predictor.sense.questions import TASKS, Task
from predictor.sense.wording import listed

ROLES = {
    "participant": "Participant",
    "dimension": "Dimension: what was judged",
    "item": "Item that was rated",
    "response": "Response: the rating given",
    "option": "Option",
    "choice": "Choice among the options",
    "best": "Best of the options",
    "worst": "Worst of the options",
    "cue": "Cue, above the options",
    "prompt": "Prompt: the question's wording",
    "trial": "Trial number",
    "response_ms": "Response time, in ms or seconds",
    "sound": "Sound file",
    "picture": "Picture file",
    "role": "Role: target or distractor",
    "rating": "A model's rating, from 0 to 1",
    "simulated": "Simulated: 1 or 0",
}
SEVERAL = ("option", "choice")
"""These may have several columns, numbered from 1."""
DEFAULT_DIMENSION = "overall"

_MEDIA_NAMES = ("sound", "audio", "picture", "image")
_ALIASES = {
    "participant": (
        *("participantid", "participantprivateid", "subject", "subjectid", "subj"),
        *("responseid", "person", "rater"),
    ),
    "dimension": ("modality",),
    "item": ("word", "stimulus", "nonword", *_MEDIA_NAMES),
    "response": ("rating", "answer"),
    "choice": ("chosen", "response", "answer"),
    "best": ("most",),
    "worst": ("least",),
    "trial": ("trialnumber", "trialindex"),
    "response_ms": ("rtms", "rt", "reactiontime", "responsetime"),
    "sound": ("audio",),
    "picture": ("image",),
}
_KNOWN = {*map(name_key, ROLES), *(name for names in _ALIASES.values() for name in names)}


class Told(NamedTuple):
    """What the researcher says of the answers in a table."""

    scale: Sequence[float] | None = None
    dimension: str = ""


class Layout(NamedTuple):
    task: type[Task]
    columns: dict[str, list[str]]
    """By role."""
    settled: frozenset[str] = frozenset()
    """The roles that the researcher has spoken for, if only to say that no column has them."""

    @property
    def lacking(self) -> list[str]:
        return [role for role in ("participant", *needs(self.task)) if role not in self.columns]


def needs(task: type[Task]) -> list[str]:
    """What was shown, and then what was answered."""
    return ["option", *task.controls] if task.relative else ["item", task.column]


def is_known(key: str) -> bool:
    return _unnumbered(key) in _KNOWN


def layouts(names: Sequence[str], file: TableFile) -> list[Layout]:
    """The readings that fit best: one, unless the file could hold either of two tasks."""
    named: dict[str, list[str]] = {role: [] for role in ROLES if file.speaks_for(role)}
    for column, role in file.found_in(names, ROLES).items():
        named[role].append(column)

    def fit(layout: Layout) -> tuple[int, ...]:
        found = {r: layout.columns[r][0] for r in needs(layout.task) if r in layout.columns}
        by_name = sum(_unnumbered(name_key(name)) == role for role, name in found.items())
        lacking = len(needs(layout.task)) - len(found)
        return sum(role in named for role in found), not lacking, by_name, -lacking

    each = [_layout(task, () if file.only else names, named) for task in TASKS.values()]
    return [layout for layout in each if fit(layout) == max(map(fit, each))]


def the_one(fitting: list[Layout], names: Sequence[str], file: str) -> Layout:
    first, *others = fitting
    if first.lacking:
        ways = "; ".join(f"{' and '.join(needs(t))} for {name}" for name, t in TASKS.items())
        lost = set(first.lacking) >= set(needs(first.task)) or others
        what = "holds the answers" if lost else f"is the {' or the '.join(first.lacking)}"
        raise SenseError(
            f"Cannot tell which column of {file} {what}. Its columns are {listed(names, 30)}. "
            f"It needs a participant, with {ways}. Say which is which.",
            "column",
        )
    if others:
        raise SenseError(
            f"{file} has the columns of both {first.task.name} and {others[0].task.name}. "
            "Say which column holds the answer.",
            "column",
        )
    if stray := first.settled.intersection(first.columns).difference(_roles(first.task)):
        raise SenseError(f"The task {first.task.name} has no use for a {min(stray)}.", "column")
    return first


def _unnumbered(key: str) -> str:
    return re.sub(rf"^({'|'.join(SEVERAL)})\d+$", r"\1", key)


def _roles(task: type[Task]) -> list[str]:
    answers = {role for each in TASKS.values() for role in needs(each)}
    return [*needs(task), *(role for role in ROLES if role not in answers)]


def _layout(task: type[Task], names: Sequence[str], named: dict[str, list[str]]) -> Layout:
    columns = dict(named)
    free = [name for name in names if not any(name in taken for taken in named.values())]
    for role in _roles(task):
        # A file that stands beside a set of options was played or shown above them.
        aliases = _MEDIA_NAMES if role == "cue" and task.relative else _ALIASES.get(role, ())
        for key in () if role in named else (name_key(role), *aliases):
            if found := [name for name in free if _unnumbered(name_key(name)) == key]:
                columns[role], free = found, [name for name in free if name not in found]
                break
    return Layout(task, {role: found for role, found in columns.items() if found}, frozenset(named))
