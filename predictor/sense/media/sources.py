"""The files in folders and ZIPs. Nothing is unpacked, and only a file that is wanted is read."""

import lzma
import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_MEDIA_FILE_BYTES, MAX_MEDIA_FILES
from predictor.sense.media.kinds import Broken

Source = Path | Sequence[Path]
"""Folders, ZIPs or single files."""

_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1


@dataclass(frozen=True, eq=False)
class Entry:
    path: str
    """From the top of its folder or ZIP, with forward slashes."""
    size: int
    open: Callable[[], IO[bytes]]

    def read(self) -> bytes:
        if not self.size:
            raise Broken("is empty")
        if self.size > MAX_MEDIA_FILE_BYTES:
            raise Broken(f"is larger than the limit of {MAX_MEDIA_FILE_BYTES // 2**20} MB")
        try:
            with self.open() as file:
                return file.read(self.size)
        except NotImplementedError:
            raise Broken("is packed in an unusual way: make the ZIP with another program") from None
        except (OSError, EOFError, BadZipFile, zlib.error, lzma.LZMAError):
            raise Broken("cannot be read") from None


@contextmanager
def entries_of(source: Source) -> Iterator[list[Entry]]:
    with ExitStack() as archives:
        paths = [source] if isinstance(source, Path) else source
        found = (entry for path in paths for entry in _entries(path, archives))
        entries = list(islice(found, MAX_MEDIA_FILES + 1))
        if len(entries) > MAX_MEDIA_FILES:
            raise SenseError(
                f"That holds more than the limit of {MAX_MEDIA_FILES:,} files. "
                "Give only the sounds and pictures."
            )
        yield entries


def _entries(path: Path, archives: ExitStack) -> Iterator[Entry]:
    if path.is_dir():
        for parent, folders, names in os.walk(path):
            folders[:] = sorted(name for name in folders if not _is_litter(name))
            for file in (Path(parent, name) for name in sorted(names) if not _is_litter(name)):
                if file.is_file():
                    yield _on_disk(file, file.relative_to(path).as_posix())
    elif not path.is_file():
        raise SenseError(f"There is no folder or file {path}.")
    elif path.suffix.lower() == ".zip":
        yield from _packed(path, archives)
    else:
        yield _on_disk(path, path.name)


def entry_of(file: Path) -> Entry:
    if not file.is_file():
        raise SenseError(f"There is no file {file}.")
    return _on_disk(file, file.name)


def _on_disk(file: Path, name: str) -> Entry:
    printable = name.encode(errors="replace").decode()
    return Entry(printable, file.stat().st_size, lambda: file.open("rb"))


def _packed(path: Path, archives: ExitStack) -> Iterator[Entry]:
    try:
        archive = archives.enter_context(ZipFile(path))
    except (BadZipFile, NotImplementedError, UnicodeError):
        raise SenseError(f"{path.name} is damaged, or is not a ZIP.") from None
    for info in archive.infolist():
        name = _name_of(info).replace("\\", "/")
        if info.flag_bits & _ENCRYPTED_FLAG:
            raise SenseError(f"{path.name} needs a password. Make the ZIP again without one.")
        if name and not name.endswith("/") and not any(map(_is_litter, name.split("/"))):
            yield Entry(name, info.file_size, partial(archive.open, info))


def _name_of(info: ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and Windows in its old code page."""
    if info.flag_bits & _UTF8_FLAG:
        return info.filename
    written = info.orig_filename.encode("cp437")
    with suppress(UnicodeError):
        return written.decode()
    return written.decode("cp850")


def _is_litter(name: str) -> bool:
    return name.lower() in _LITTER or (name.startswith(".") and name not in (".", ".."))
