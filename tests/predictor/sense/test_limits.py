"""Input past the real limits is refused by the real program, with little memory and CPU."""

import resource
import subprocess
import sys
import zipfile

import pytest

from harness.live import ROOT
from predictor.sense import limits

MEMORY, CPU_SECONDS = 450 * 2**20, 60


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def sparse(size):
    def write(path):
        with path.open("wb") as file:
            file.truncate(size)

    return write


def packed(pattern, size):
    def write(path):
        block = pattern * (2**20 // len(pattern))
        archive = zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        with archive, archive.open("words.txt", "w") as member:
            for _ in range(size // len(block)):
                member.write(block)

    return write


def declared(size):
    def write(path):
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("words.txt", "wug")
            archive.getinfo("words.txt").file_size = size

    return write


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (sparse(limits.MAX_UPLOAD_BYTES + 1), "is over the limit of 500 MB."),
        (declared(limits.MAX_UNPACKED_BYTES + 1), "unpacks to over the limit of 1024 MB."),
        (packed(b"wug\n", 16 * 2**20), "is over the limit of 3,000,000 rows."),
        (packed(b"a", MEMORY), "has a line of over 20,000,000 characters."),
        (packed(b"a" * 999 + b"\n", MEMORY), "row 1: a word may have at most 100 characters."),
        (packed(b"wug\n", 8 * 2**20), "is over the limit of 2,000,000 words."),
    ],
    ids=["file", "unpacked", "rows", "line", "word", "words"],
)
def test_a_file_past_a_limit(live, tmp_path, write, message):
    write(path := tmp_path / "words")
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "score", "--file", path],
        env=live.env | {"OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=capped,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Error: words")
    assert done.stderr.endswith(f"{message}\n")
