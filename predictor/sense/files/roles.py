"""A table whose columns have roles, with what the researcher has said of them."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from predictor.sense.errors import SenseError
from predictor.sense.files.reading import names_shown
from predictor.sense.files.tables import name_key


@dataclass(frozen=True)
class TableFile:
    """A path, with answers to what its reader might ask."""

    path: Path | str
    sheet: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """By role. An empty name says that no column has the role."""
    only: bool = False
    """Whether no other column has a role, whatever its name."""
    header: bool | None = None
    """Of a list, which may have none."""

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    @property
    def name(self) -> str:
        return Path(self.path).name

    def found_in(self, names: Sequence[str], roles: Collection[str]) -> dict[str, str]:
        """The role of each column that she has named, as the file spells it."""
        known, found = {name_key(role): role for role in roles}, dict[str, str]()
        for written, name in self.columns.items():
            if not (role := known.get(name_key(written).rstrip("0123456789"))):
                raise SenseError(
                    f"{written!r} is no role. Choose from {', '.join(roles)}.", "column"
                )
            if not name:
                continue
            alike = (each for each in names if name_key(each) == name_key(name))
            if (column := name if name in names else next(alike, None)) is None:
                has = names_shown(names, 30)
                raise SenseError(f"{self.name} has no column {name!r}. It has {has}.", "column")
            if column in found:
                raise SenseError(f"The column {column} can have only one role.", "column")
            found[column] = role
        return found

    def speaks_for(self, role: str) -> bool:
        return name_key(role) in {name_key(each).rstrip("0123456789") for each in self.columns}

    def leaves_open(self, role: str) -> bool:
        """Whether a column may still have the role by its name."""
        return not (self.only or self.speaks_for(role))


File = Path | str | TableFile


def table_file(file: File) -> TableFile:
    return file if isinstance(file, TableFile) else TableFile(file)


def roles_given(pairs: Iterable[str], several: Collection[str] = ()) -> dict[str, str]:
    """
    >>> roles_given(["item=Sound", "option=left", "option=right", "cue="], ["option"])
    {'item': 'Sound', 'option1': 'left', 'option2': 'right', 'cue': ''}
    """
    given: dict[str, str] = {}
    for pair in pairs:
        role, equals, name = map(str.strip, pair.partition("="))
        if not equals:
            raise SenseError(f"Write {pair!r} as ROLE=NAME, such as item=Stimulus.", "column")
        if role in several and name:
            role += str(sum(each.startswith(role) for each in given) + 1)
        if given.setdefault(role, name) != name:
            raise SenseError(f"Only one column can be the {role}.", "column")
    return given
