"""The list that travels with exported media: which file each name means, and how it was made."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from predictor.sense.errors import SenseError
from predictor.sense.media.kinds import Broken, Wanted
from predictor.sense.media.sources import Entry

MANIFEST = "sense-media.json"
MAKING = {
    **dict.fromkeys(("voice", "method", "guessed", "respelling", "phonemes"), str),
    "levelled": bool,
}
"""What decoding a file cannot tell of it."""


class Listed(NamedTuple):
    entry: Entry
    sha256: str
    making: dict[str, Any]


class Manifest(NamedTuple):
    files: dict[Wanted, Listed]
    show_spelling: bool | None = None


def manifest_in(entries: Sequence[Entry]) -> Manifest:
    found = next((entry for entry in entries if entry.path.rpartition("/")[2] == MANIFEST), None)
    if not found:
        return Manifest({})
    folder = found.path.removesuffix(MANIFEST)
    beside = {entry.path.removeprefix(folder): entry for entry in entries}
    try:
        content = json.loads(found.read())
        files = {
            Wanted(row["kind"], row["name"]): Listed(
                beside[row["file"]],
                row["sha256"],
                {key: kind(row[key]) for key, kind in MAKING.items() if key in row},
            )
            for row in content["files"]
            if row["file"] in beside
        }
        return Manifest(files, bool(content["show_spelling"]))
    except (Broken, ValueError, KeyError, TypeError, RecursionError):
        raise SenseError(
            f"{found.path} is damaged. Export the bundle again, or leave that file out."
        ) from None
