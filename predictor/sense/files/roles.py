"""A table whose columns have roles, with what the researcher has said of them."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from predictor.sense.errors import SenseError
from predictor.sense.files.tables import column_named, name_key


@dataclass(frozen=True)
class TableFile:
    """A path, with answers to what its reader might ask."""

    path: Path | str
    columns: Mapping[str, str] = field(default_factory=dict)
    """By role. An empty name says that no column has the role.

    A list's `word` may also be a column's number from 1, or `all`.
    """
    sheet: str | None = None
    header: bool | None = None
    """Of a list, which may have none."""
    only: bool = False
    """Whether no other column has a role, whatever its name."""

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    @cached_property
    def name(self) -> str:
        return Path(self.path).name

    def named(self, roles: Collection[str]) -> list[tuple[str, str]]:
        """Each column that she has named, with which of the `roles` it has."""
        known = {name_key(role): role for role in roles}
        for written in self.columns:
            if _role_key(written) not in known:
                raise SenseError(
                    f"{written!r} is no role. Choose from {', '.join(roles)}.", "column"
                )
        return [(name, known[_role_key(role)]) for role, name in self.columns.items() if name]

    def found_in(self, names: Sequence[str], roles: Collection[str]) -> dict[str, str]:
        """The role of each column that she has named, as the file spells it."""
        found: dict[str, str] = {}
        for name, role in self.named(roles):
            if (column := column_named(name, names, self.name)) in found:
                raise SenseError(f"The column {column} can have only one role.", "column")
            found[column] = role
        return found

    def speaks_for(self, role: str) -> bool:
        return name_key(role) in map(_role_key, self.columns)

    def leaves_open(self, role: str) -> bool:
        """Whether a column may still have the role by its name."""
        return not (self.only or self.speaks_for(role))


def _role_key(written: str) -> str:
    """Columns that share a role are numbered: `option1`, `option2`."""
    return name_key(written).rstrip("0123456789")


File = Path | str | TableFile


def table_file(file: File) -> TableFile:
    return file if isinstance(file, TableFile) else TableFile(file)


def roles_given(pairs: Iterable[tuple[str, str]], several: Collection[str] = ()) -> dict[str, str]:
    """
    >>> roles_given([("option", "left"), ("option", "right"), ("cue", "")], ["option"])
    {'option1': 'left', 'option2': 'right', 'cue': ''}
    """
    given: dict[str, str] = {}
    for role, name in pairs:
        if role in several and name:
            role += str(sum(each.startswith(role) for each in given) + 1)
        if given.setdefault(role, name) != name:
            raise SenseError(f"Only one column can be the {role}.", "column")
    return given
