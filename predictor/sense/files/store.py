"""Where models and pools are kept: a folder each, with a JSON record beside its files.

Nothing in a store is ever replaced, because studies refer to it by name. For the same reason, a
deleted one leaves its folder and its record behind.
"""

import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Generic, TypeVar, cast

from predictor.sense.errors import SenseError
from predictor.sense.files.home import SHIPPED, folder
from predictor.sense.progress import LastStep

Record = TypeVar("Record")
DELETED = "deleted.json"
_is_name = re.compile(r"[a-z0-9][a-z0-9._-]{0,99}").fullmatch


@dataclass(frozen=True)
class Store(Generic[Record]):
    kind: str
    record_file: str
    needed: set[str]
    """A record without these keys is damaged."""
    format: int = 1

    def folders(self) -> dict[str, Path]:
        """By name, the shipped ones first. A user's own keeps a name that a later release ships."""
        found: dict[str, Path] = {}
        for root in (SHIPPED / f"{self.kind}s", self._own()):
            for record in sorted(root.glob(f"[!.]*/{self.record_file}")):
                found[record.parent.name] = record.parent
        return found

    def folder(self, name: str) -> Path:
        if name not in (folders := self.folders()):
            if any(path.parent.name == name for path in self._own().glob(f"*/{DELETED}")):
                raise SenseError(f"The {self.kind} {name!r} was deleted.")
            known = ", ".join(folders)
            raise SenseError(f"There is no {self.kind} named {name!r}. Choose from: {known}.")
        return folders[name]

    def read(self, name: str) -> Record:
        return self._read(self.folder(name))

    def readable(self) -> dict[str, Record]:
        """Those that this release can open. Asking for another by name says what is wrong."""
        records = {}
        for name, path in self.folders().items():
            with suppress(SenseError):
                records[name] = self._read(path)
        return records

    def own_folders(self) -> dict[str, Path]:
        """Those that can be deleted, whatever state they are in."""
        folders = (path for path in sorted(self._own().glob("[!.]*")) if path.is_dir())
        return {
            path.name: path
            for path in folders
            if (path / self.record_file).exists() or not (path / DELETED).exists()
        }

    def unreadable(self) -> dict[str, str]:
        """What is wrong with each of those that this release cannot open."""
        reasons = {}
        for name, path in self.own_folders().items():
            try:
                self._read(path)
            except SenseError as error:
                reasons[name] = str(error)
        return reasons

    def check_deletable(self, name: str) -> None:
        if name not in self.own_folders():
            raise SenseError(f"There is no {self.kind} of your own named {name!r}.")

    def delete(self, name: str) -> None:
        """It leaves the store in one step, and its files go afterwards."""
        self.check_deletable(name)
        path = self._own() / name
        if path.is_symlink():  # what it points to is not ours
            path.unlink()
            path.mkdir()
        (path / self.record_file).touch()
        (path / self.record_file).replace(path / DELETED)
        for file in set(path.iterdir()) - {path / DELETED}:
            if file.is_dir() and not file.is_symlink():
                shutil.rmtree(file)
            else:
                file.unlink()

    def deleted(self) -> list[Record]:
        """The records of deleted ones, for saying how a study was made."""
        records = []
        for record in sorted(self._own().glob(f"*/{DELETED}")):
            with suppress(SenseError):
                records.append(self._read(record.parent, DELETED))
        return records

    def damaged(self, name: str) -> SenseError:
        return SenseError(f"The {self.kind} {name!r} is damaged. Restore it from a backup.")

    def check_name(self, name: str) -> None:
        if not _is_name(name):
            raise SenseError(
                f"A {self.kind}'s name has up to 100 lower-case letters, digits, dots, hyphens and "
                "underscores, and starts with a letter or digit."
            )
        if self._taken(name) and name not in self.folders() | self.own_folders():
            raise SenseError(
                f"A deleted {self.kind} was named {name!r}, and a study may still refer to it. "
                "Choose another name."
            )
        if self._taken(name):
            raise SenseError(f"There is already a {self.kind} named {name!r}. Choose another name.")

    def free_name(self, wish: str) -> str:
        """`wish`, with a number after it if it is taken."""
        stem = re.sub(r"[^a-z0-9_-]+", "-", wish.lower()).strip("-_")[:90] or self.kind
        names = chain([stem], (f"{stem}-{number}" for number in count(2)))
        return next(name for name in names if not self._taken(name))

    @contextmanager
    def adding(
        self, name: str, record: Mapping[str, object], last_step: LastStep = nullcontext
    ) -> Iterator[Path]:
        """A folder to write the files in. It joins the store whole, or not at all."""
        self.check_name(name)
        with tempfile.TemporaryDirectory(prefix=".", dir=self._own()) as scratch:
            (draft := Path(scratch, name)).mkdir()
            yield draft
            text = json.dumps({"format": self.format, **record}, indent=1)
            (draft / self.record_file).write_text(f"{text}\n", encoding="utf-8")
            self.check_name(name)
            with last_step():
                draft.rename(self._own() / name)

    def _own(self) -> Path:
        return folder(f"{self.kind}s")

    def _taken(self, name: str) -> bool:
        return name in self.folders() or (self._own() / name).exists()

    def _read(self, path: Path, file: str = "") -> Record:
        try:
            record = json.loads((path / (file or self.record_file)).read_bytes())
            newer = record.pop("format") > self.format
        except (AttributeError, FileNotFoundError, KeyError, TypeError, ValueError) as error:
            raise self.damaged(path.name) from error
        if newer:
            raise SenseError(f"The {self.kind} {path.name!r} needs a newer release of sense-study.")
        if not record.keys() >= self.needed:
            raise self.damaged(path.name)
        return cast(Record, record | {"name": path.name, "shipped": path.is_relative_to(SHIPPED)})
