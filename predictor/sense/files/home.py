"""Where data lives."""

import os
from pathlib import Path

from platformdirs import user_data_path

from predictor.sense.errors import SenseError

SHIPPED = Path(__file__).parents[1] / "shipped"


def home() -> Path:
    """The one data folder: `SENSE_HOME`, or the user's data directory."""
    given = Path(os.environ.get("SENSE_HOME") or user_data_path("sense-study"))
    try:
        path = given.expanduser()
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:
        raise SenseError(
            f"Cannot make the data folder {given}. Set SENSE_HOME to a folder that you can write."
        ) from error
    return path.resolve()


def folder(*parts: str) -> Path:
    """A folder inside the data folder, made on first use."""
    path = home().joinpath(*parts)
    path.mkdir(parents=True, exist_ok=True)
    return path
