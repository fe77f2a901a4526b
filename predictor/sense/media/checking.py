"""Checking a folder, a ZIP or some files against the names that items want."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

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
from predictor.sense.media.kinds import FORMATS, PICTURE, SOUND, Broken, Clean, Wanted
from predictor.sense.media.manifest import Listed, manifest_in
from predictor.sense.media.matching import Matches, match
from predictor.sense.media.sources import Entry, Source, entries_of
from predictor.sense.progress import Progress, silent
from predictor.sense.wording import listed

LIMITS = (
    f"Sounds in {FORMATS[SOUND]}, of up to {MAX_SOUND_SECONDS} seconds, and pictures in "
    f"{FORMATS[PICTURE]}, of up to {MAX_PICTURE_PIXELS // 10**6} million pixels. At most "
    f"{MAX_MEDIA_FILE_BYTES // 2**20} MB each, and {MAX_MEDIA_FILES:,} files or "
    f"{MAX_UNPACKED_BYTES // 2**30} GB in all."
)
_DOCUMENTS = (".csv", ".tsv", ".xlsx", ".json", ".md", ".r")
"""Nobody means these for an item, so nobody need hear that they were left out."""
_TOO_MUCH = (
    f"Unpacked, these sounds and pictures pass the limit of {MAX_UNPACKED_BYTES // 2**30} GB. "
    "Use shorter or fewer recordings."
)


class Staged(NamedTuple):
    path: Path
    facts: dict[str, Any]


@dataclass
class Checked:
    """Files that are fit to serve. They wait in a folder that goes when the block ends."""

    folder: Path
    files: dict[Wanted, Staged] = field(default_factory=dict)
    missing: list[Wanted] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    size: int = 0
    show_spelling: bool | None = None
    """As the study had it, if these files were exported from one."""

    def add(self, wanted: Wanted, clean: Clean, **facts: Any) -> None:
        self.size += len(clean.content)
        if self.size > MAX_UNPACKED_BYTES:
            raise SenseError(_TOO_MUCH)
        write_whole(path := self.folder / f"{self.size}{clean.suffix}", clean.content)
        hashes = dict.fromkeys(("sha256", "source_sha256"), sha256(clean.content).hexdigest())
        self.files[wanted] = Staged(path, hashes | clean.facts | facts)

    def decode(self, wanted: Wanted, content: bytes, known: Listed | None = None) -> None:
        from predictor.sense.media.pictures import clean_picture
        from predictor.sense.media.sounds import clean_sound

        clean = {SOUND: clean_sound, PICTURE: clean_picture}[wanted.kind](content)
        given = sha256(content).hexdigest()
        making = known.making if known and known.sha256 == given else {}
        self.add(wanted, clean, source_sha256=given, **making)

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
                known, checked.show_spelling = manifest_in(entries)
                matches = match([want for want in checked.missing if want not in known], entries)
                matches.found |= {w: [known[w].entry] for w in checked.missing if w in known}
                broken = matches.unclear + _decode(matches, known, checked, progress)
                used = {entry for found in matches.found.values() for entry in found}
                spare = (entry.path for entry in entries if entry not in used)
                checked.unused = [p for p in spare if not p.lower().endswith(_DOCUMENTS)]
                checked.missing = list(matches.missing)
            _refuse({} if partial else matches.missing, broken)
        yield checked


def _decode(
    matches: Matches, known: dict[Wanted, Listed], checked: Checked, progress: Progress
) -> list[str]:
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
                checked.decode(wanted, content, known.get(wanted))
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
