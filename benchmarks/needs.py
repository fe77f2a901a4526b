"""What a benchmark needs from outside. Without it, the benchmark is skipped with a reason."""

import os
from pathlib import Path
from typing import NoReturn

from predictor.sense.errors import SenseError
from predictor.sense.files.downloads import Download

SKIPPED = 77
"""The exit status."""


class Skipped(SystemExit):
    """Suppress it to go on to a benchmark's next part."""


def skip(reason: object) -> NoReturn:
    print(f"Skipped: {reason}", flush=True)
    raise Skipped(SKIPPED)


def data(name: str) -> Path:
    """A file or folder that the product cannot download."""
    if not (path := _own(name)):
        skip(f"this needs {name} in the folder that SENSE_TEST_DATA names.")
    return path


def downloaded(download: Download) -> Path:
    try:
        return _own(download.filename) or download.fetch()
    except SenseError as error:
        skip(error)


def _own(name: str) -> Path | None:
    folder = os.environ.get("SENSE_TEST_DATA")
    return Path(folder, name) if folder and Path(folder, name).exists() else None
