"""Checks of where a command will write, made before its work starts."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.conf import settings

from predictor.cli.arguments import flag
from predictor.sense.errors import SenseError

_OUTPUTS = ("out", "rejected")


def check_outputs(options: dict[str, Any], kinds: Sequence[str]) -> None:
    """Refuse a place that cannot be written, or a file that writing would destroy."""
    own = [settings.DATABASES["default"]["NAME"], settings.SENSE_HOME / "secret_key"]
    taken = {os.path.realpath(path): "part of this installation" for path in own}
    for name, value in options.items():
        for path in value if isinstance(value, list) else [value]:
            if isinstance(path, Path) and name not in _OUTPUTS:
                taken[os.path.realpath(path)] = f"also given as {flag(name)}"

    for name in _OUTPUTS:
        if not options.get(name) or str(options[name]) == "-":
            continue
        path = Path(options[name])
        _check_writable(path, name, kinds)
        if path.exists() and not path.is_file():
            continue
        for other, reason in taken.items():
            # On macOS and Windows, names that differ in case are one file.
            same_file = path.exists() and Path(other).exists() and path.samefile(other)
            if same_file or other == os.path.realpath(path):
                raise SenseError(f"{path} is {reason}. Give --{name} another file.")
        taken[os.path.realpath(path)] = f"also given as --{name}"


def _check_writable(path: Path, name: str, kinds: Sequence[str]) -> None:
    kind = "folder" if path.is_dir() else "file"
    if path.exists() and kind not in kinds:
        raise SenseError(f"{path} is a {kind}. Give --{name} the name of a {kinds[0]}.")
    nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    if nearest != path and not nearest.is_dir():
        raise SenseError(f"Cannot write {path}: {nearest} is not a folder.")
    if not os.access(nearest, os.W_OK):
        raise SenseError(f"Cannot write {path}: {nearest} is read-only.")
