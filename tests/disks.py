"""A disk that a test can fill."""

import subprocess
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tests.helpers import needs

MEGABYTES = 8


@dataclass
class Disk:
    path: Path

    def fill(self):
        with suppress(OSError), (self.path / "filling").open("ab", buffering=0) as file:
            for _ in range(MEGABYTES + 1):
                file.write(bytes(2**20))

    def clear(self):
        (self.path / "filling").unlink()


@contextmanager
def mounted(path):
    path.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", f"size={MEGABYTES}m", "tmpfs", path]
    needs(subprocess.run(command, capture_output=True).returncode == 0, "Mounting needs root")
    try:
        yield Disk(path)
    finally:
        subprocess.run(["umount", "--lazy", path], check=True)
