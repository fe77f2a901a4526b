"""Resolve the ranges and the lock, from wheels alone, for each platform that the README names."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement
from uv import find_uv_bin

ROOT = Path(__file__).parent.parent
RANGES = ["requirements.txt", "requirements-speech.txt", "requirements-dev.txt"]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
PLATFORMS = {
    "Linux, x86-64": ("x86_64-manylinux_2_28", "x86_64", None),
    "Linux, arm64": ("aarch64-manylinux_2_28", "aarch64", None),
    "macOS 14, Apple silicon": ("aarch64-apple-darwin", "arm64", 14),
    "macOS 13, Apple silicon": ("aarch64-apple-darwin", "arm64", 13),
    "macOS 12, Apple silicon": ("aarch64-apple-darwin", "arm64", 12),
    "macOS 15, Intel": ("x86_64-apple-darwin", "x86_64", 15),
    "macOS 12, Intel": ("x86_64-apple-darwin", "x86_64", 12),
}
OPTIONAL = ["torch", "piper-tts", "gpboost"]


def applying(files: list[str], markers: dict[str, str]) -> set[str]:
    """uv leaves `platform_version` empty for another platform, so our markers are judged here."""
    lines = [line for file in files for line in (ROOT / file).read_text().splitlines()]
    return {
        line.partition(";")[0].strip()
        for line in lines
        if line and line[0] != "#"
        if not (marker := Requirement(line).marker) or marker.evaluate(markers)
    }


def check(python: str, target: str, machine: str, macos: int | None) -> str:
    """What is left out there. Raises ValueError if anything else cannot be installed."""
    markers = {
        "python_version": python,
        "python_full_version": f"{python}.0",
        "platform_machine": machine,
        "sys_platform": "darwin" if macos else "linux",
        "platform_version": f"Darwin Kernel Version {macos + 9}.0.0" if macos else "#1 SMP",
    }

    def resolve(ranges: set[str], pins: set[str]) -> set[str]:
        with TemporaryDirectory() as scratch:
            (constraints := Path(scratch, "pins.txt")).write_text("\n".join(pins))
            options = f"--python-version {python} --python-platform {target} --only-binary :all:"
            options += " --quiet --no-header --no-annotate --constraint"
            # Most platforms need nothing that uv has not just fetched, and asking again is slow.
            for cached in (["--offline"], []):
                done = subprocess.run(
                    [find_uv_bin(), "pip", "compile", "-", *options.split(), constraints, *cached],
                    input="\n".join(ranges),
                    env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{macos or 0}.0"},
                    capture_output=True,
                    text=True,
                )
                if not done.returncode:
                    return set(done.stdout.split())
        raise ValueError(done.stderr)

    resolve(applying(RANGES[:2], markers), set())
    lock = applying(["requirements.lock"], markers)
    found = resolve(applying(RANGES, markers), lock)
    if unlocked := found - lock:
        raise ValueError(f"The lock lacks {', '.join(sorted(unlocked))}. Run: make lock")
    names = {pin.partition("==")[0] for pin in found}
    return ", ".join(f"no {name}" for name in OPTIONAL if name not in names) or "all"


if __name__ == "__main__":
    print(f"| Installs on | {' | '.join(PYTHONS)} |\n|---|{'---|' * len(PYTHONS)}")
    for name, platform in PLATFORMS.items():
        cells = []
        for python in PYTHONS:
            try:
                cells.append(check(python, *platform))
            except ValueError as error:
                sys.exit(f"{name}, Python {python}:\n{error}")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
