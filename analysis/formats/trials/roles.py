"""Which column of a table of trials is which. Forms load this, so it imports nothing heavy."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from predictor.sense.errors import SenseError
from predictor.sense.files.tables import name_key
from predictor.sense.media.kinds import listed
from predictor.sense.questions import TASKS, Task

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
    "response_ms": "Time in milliseconds",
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
    "response_ms": ("rtms",),
    "sound": ("audio",),
    "picture": ("image",),
}
_KNOWN = {*map(name_key, ROLES), *(name for names in _ALIASES.values() for name in names)}


class Told(NamedTuple):
    """What the researcher says of a table."""

    columns: Mapping[str, str] = {}
    """By role. An empty name says that no column has the role."""
    scale: Sequence[int] | None = None
    dimension: str = ""


class Pooled(SenseError):
    """A column without a role may tell different questions apart."""

    def __init__(self, file: str, column: str, role: str) -> None:
        super().__init__(
            f"In {file}, the same items come with different values of {column}. If those are "
            f"different questions, say that this column is the {role}. If not, say that none is.",
            "column",
        )
        self.role = role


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


def roles_given(pairs: Iterable[str]) -> dict[str, str]:
    """
    >>> roles_given(["item=Sound", "option=left", "option=right", "cue="])
    {'item': 'Sound', 'option1': 'left', 'option2': 'right', 'cue': ''}
    """
    given: dict[str, str] = {}
    for pair in pairs:
        role, equals, name = map(str.strip, pair.partition("="))
        if not equals:
            raise SenseError(f"Write {pair!r} as ROLE=NAME, such as participant=Subject.", "column")
        if role in SEVERAL and name:
            role += str(sum(each.startswith(role) for each in given) + 1)
        if given.setdefault(role, name) != name:
            raise SenseError(f"Only one column can be the {role}.", "column")
    return given


def layouts(names: Sequence[str], given: Mapping[str, str], file: str) -> list[Layout]:
    """The readings that fit best: one, unless the file could hold either of two tasks."""
    named = _named(names, given, file)

    def fit(layout: Layout) -> tuple[int, ...]:
        found = {r: layout.columns[r][0] for r in needs(layout.task) if r in layout.columns}
        by_name = sum(_unnumbered(name_key(name)) == role for role, name in found.items())
        lacking = len(needs(layout.task)) - len(found)
        return sum(role in named for role in found), not lacking, by_name, -lacking

    each = [_layout(task, names, named) for task in TASKS.values()]
    return [layout for layout in each if fit(layout) == max(map(fit, each))]


def layout_of(names: Sequence[str], given: Mapping[str, str], file: str) -> Layout:
    first, *others = layouts(names, given, file)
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
    for role in first.settled & {*first.columns} - {*_roles(first.task)}:
        raise SenseError(f"The task {first.task.name} has no use for a {role}.", "column")
    return first


def _unnumbered(key: str) -> str:
    return re.sub(rf"^({'|'.join(SEVERAL)})\d+$", r"\1", key)


def _named(names: Sequence[str], given: Mapping[str, str], file: str) -> dict[str, list[str]]:
    roles = {name_key(role): role for role in ROLES}
    columns = {name_key(name): name for name in names} | {name: name for name in names}
    named: dict[str, list[str]] = {}
    for written, name in given.items():
        if not (role := roles.get(_unnumbered(name_key(written)))):
            raise SenseError(f"{written!r} is no role. Choose from {', '.join(ROLES)}.", "column")
        column = name and (columns.get(name) or columns.get(name_key(name)))
        if column is None:
            raise SenseError(
                f"{file} has no column {name!r}. It has {listed(names, 30)}.", "column"
            )
        if any(column in taken for taken in named.values()):
            raise SenseError(f"The column {column} can have only one role.", "column")
        named.setdefault(role, []).extend([column] * bool(column))
    return named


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
