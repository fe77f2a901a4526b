"""Checking a folder, a ZIP or some files against the names that items want."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from predictor.sense.errors import SenseError
from predictor.sense.files.home import home
from predictor.sense.files.scratch import scratch
from predictor.sense.files.writing import write_whole
from predictor.sense.limits import (
    MAX_MEDIA_FILE_BYTES,
    MAX_MEDIA_FILES,
    MAX_PICTURE_PIXELS,
    MAX_SOUND_SECONDS,
    MAX_UNPACKED_BYTES,
)
from predictor.sense.media.kinds import FORMATS, PICTURE, SOUND, Broken, Clean, Wanted, listed
from predictor.sense.media.matching import Matches, match
from predictor.sense.media.sources import Entry, Source, entries_of
from predictor.sense.progress import Progress, silent

LIMITS = (
    f"Sounds in {FORMATS[SOUND]}, of up to {MAX_SOUND_SECONDS} seconds, and pictures in "
    f"{FORMATS[PICTURE]}, of up to {MAX_PICTURE_PIXELS // 10**6} million pixels. At most "
    f"{MAX_MEDIA_FILE_BYTES // 2**20} MB each, and {MAX_MEDIA_FILES:,} files or "
    f"{MAX_UNPACKED_BYTES // 2**30} GB in all."
)
_TOO_MUCH = (
    f"Unpacked, these sounds and pictures pass the limit of {MAX_UNPACKED_BYTES // 2**30} GB. "
    "Use shorter or fewer recordings."
)


class Staged(NamedTuple):
    path: Path
    facts: dict[str, object]


@dataclass
class Checked:
    """Files that are fit to serve. They wait in a folder that goes when the block ends."""

    folder: Path
    files: dict[Wanted, Staged] = field(default_factory=dict)
    missing: list[Wanted] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    size: int = 0

    def add(self, wanted: Wanted, clean: Clean) -> None:
        self.size += len(clean.content)
        if self.size > MAX_UNPACKED_BYTES:
            raise SenseError(_TOO_MUCH)
        write_whole(path := self.folder / f"{len(self.files)}{clean.suffix}", clean.content)
        self.files[wanted] = Staged(path, clean.facts)

    def notes(self) -> list[str]:
        """What to tell the researcher, though nothing was refused."""
        missing = listed([wanted.name for wanted in self.missing], 20)
        still = f"Still missing, and needed before people can take part: {missing}."
        unused = f"No item names these files, so they were left out: {listed(self.unused, 20)}."
        return [still] * bool(self.missing) + [unused] * bool(self.unused)


@contextmanager
def staging() -> Iterator[Checked]:
    with scratch(home()) as folder:
        yield Checked(folder)


@contextmanager
def checked_media(
    source: Source | None,
    wanted: Iterable[Wanted],
    progress: Progress = silent,
    partial: bool = False,
) -> Iterator[Checked]:
    """Decode every wanted file, or refuse with the name of each that is missing or broken.

    A file may be missing if `partial`, and all are if there is no source.
    """
    with staging() as checked:
        checked.missing = list(dict.fromkeys(wanted))
        if source and not checked.missing:
            raise SenseError(
                "No item names a sound or a picture, so these files would not be used. "
                "Put each item's file name in a column called sound or picture."
            )
        if source:
            with entries_of(source) as entries:
                matches = match(checked.missing, entries)
                broken = matches.unclear + _decode(matches, checked, progress)
                used = {entry for found in matches.found.values() for entry in found}
                checked.unused = [entry.path for entry in entries if entry not in used]
                checked.missing = list(matches.missing)
            _refuse({} if partial else matches.missing, broken)
        yield checked


def clean_file(kind: str, content: bytes) -> Clean:
    from predictor.sense.media.pictures import clean_picture
    from predictor.sense.media.sounds import clean_sound

    return {SOUND: clean_sound, PICTURE: clean_picture}[kind](content)


def _decode(matches: Matches, checked: Checked, progress: Progress) -> list[str]:
    sizes = (entry.size for found in matches.found.values() for entry in found)
    if sum(size for size in sizes if size <= MAX_MEDIA_FILE_BYTES) > MAX_UNPACKED_BYTES:
        raise SenseError(_TOO_MUCH)
    broken = []
    for done, (wanted, found) in enumerate(matches.found.items()):
        progress("Checking sounds and pictures", done, len(matches.found))
        try:
            if (content := _same_content(found)) is None:
                broken.append(f"{wanted.name} could be any of {listed([e.path for e in found])}")
            else:
                checked.add(wanted, clean_file(wanted.kind, content))
        except Broken as fault:
            broken.append(f"{found[0].path} {fault}")
    return broken


def _same_content(entries: Sequence[Entry]) -> bytes | None:
    first = entries[0].read()
    return first if all(entry.read() == first for entry in entries[1:]) else None


def _refuse(missing: dict[Wanted, str], broken: list[str]) -> None:
    names = [want.name + f" (there is {near})" * bool(near) for want, near in missing.items()]
    problems = [f"Missing: {listed(names)}."] * bool(names)
    problems += [f"Unusable: {listed(list(dict.fromkeys(broken)), between='; ')}."] * bool(broken)
    if problems:
        raise SenseError(f"No sound or picture was stored. {' '.join(problems)}")
