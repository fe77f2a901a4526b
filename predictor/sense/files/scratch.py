"""Folders for half-done work on personal data, which must not outlive a killed process.

Its owner holds a lock in each, so one whose lock is free is abandoned. One that is outside the
data folder has a link to it there, by which it is found.
"""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from predictor.sense.files.home import home

PREFIX = ".sense-scratch-"


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """An empty folder under `parent`, which only its owner can read."""
    clear_abandoned(parent)
    with TemporaryDirectory(prefix=PREFIX, dir=parent.resolve()) as name:
        root = Path(name)
        with (root / "lock").open("w") as lock:
            with suppress(OSError):  # On a disk without locks, nobody can take it for abandoned.
                fcntl.flock(lock, fcntl.LOCK_EX)
            with suppress(OSError):  # It is in the data folder itself, or that is full.
                (home() / root.name).symlink_to(root)
            (root / "work").mkdir()
            try:
                yield root / "work"
            finally:
                _remove(root)


def clear_abandoned(parent: Path) -> None:
    for found in parent.glob(f"{PREFIX}*"):
        root = found.resolve()
        with suppress(OSError):
            if not root.exists():
                if root.parent.exists():  # or its disk may yet come back
                    found.unlink()
            elif root.name == found.name and (root / "work").exists():
                with (root / "lock").open("a") as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    _remove(root)


def _remove(root: Path) -> None:
    """The link goes last, so that a removal which is itself cut short is taken up again."""
    shutil.rmtree(root, ignore_errors=True)
    if not root.exists():
        (home() / root.name).unlink(missing_ok=True)
