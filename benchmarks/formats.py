"""Exports and imports at 281 and 30,000 people, and our reader beside the `qualtrics` package's.

The words are those of the paper's study, from the folder in SENSE_TEST_DATA, and the people are
simulated. The longest wait is that of another connection which commits a write 20 times a second,
as participants' answers do.
"""

import os
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from benchmarks.timing import command, timed

SIZES = (281, 30_000)
# The peer keeps a dictionary for each cell, so 30,000 people would not fit in memory.
PEER_SIZES = (281, 1_000)


def beside_writes(home: Path, *args: object) -> str:
    longest = 0.0
    database = sqlite3.connect(home / "sense.sqlite3", timeout=60, isolation_level=None)
    with closing(database), ThreadPoolExecutor() as pool:
        running = pool.submit(command, str(home), *args)
        while not running.done():
            start = time.perf_counter()
            database.execute(
                "UPDATE survey_study SET state = 'open', quota = abs(random()) % 999 WHERE id = 1"
            )
            longest = max(longest, time.perf_counter() - start)
            time.sleep(0.05)
    return f"{running.result()} | {longest * 1000:.0f} ms"


def exported(home: Path, people: int) -> Path:
    path = home / f"{people}.csv"
    command(str(home), "simulate", "timed", "--participants", people)
    command(str(home), "export", "timed", "--simulated", "--out", path)
    return path


def readers(design: Path, qsf: Path, files: dict[int, Path]) -> None:
    import django
    import qualtrics

    os.environ["DJANGO_SETTINGS_MODULE"] = "sense_study.settings"
    django.setup()
    from analysis.formats.design_file import read_design
    from analysis.formats.qualtrics.layout import numbered
    from analysis.formats.qualtrics.response_file import NO_HINTS, read_responses
    from predictor.sense.questions import CHOOSE

    def ours(path: Path) -> int:
        return len(read_responses(path, numbered(read_design(design), CHOOSE), NO_HINTS).responses)

    def peer(path: Path) -> int:
        return len(qualtrics.parse_survey(path, qsf, survey_id="SV_x").responses)

    print("\n| Reading an export, CPU time | Ours | `qualtrics` | Ratio |\n|---|--:|--:|--:|")
    for people, path in files.items():
        (mine, found), (theirs, also_found) = timed(ours, path), timed(peer, path)
        assert found == also_found == people
        print(f"| {people:,} people | {mine:.2f} s | {theirs:.2f} s | {theirs / mine:.1f}× |")


def main() -> None:
    design = Path(os.environ["SENSE_TEST_DATA"]) / "paper_study" / "design.csv"
    print("| Command | People | Wall | CPU | Peak memory | Longest wait |\n|---|" + "--:|" * 5)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SENSE_HOME"], home = folder, Path(folder)
        command(folder, "import_study", "timed", "--design", design)
        command(folder, "export", "timed", "--format", "qsf", "--out", home / "survey.qsf")
        small = {people: exported(home, people) for people in PEER_SIZES}
        for people in SIZES:
            command(folder, "simulate", "timed", "--participants", people)
            runs: dict[str, tuple[object, ...]] = {
                f"export --format {name}": (
                    *("export", "timed", "--simulated", "--format", name, "--out", home / name),
                )
                for name in ("qualtrics", "long", "bundle")
            }
            files = "--design", design, "--responses", home / "qualtrics"
            runs["import_study"] = ("import_study", f"copy{people}", *files)
            for name, args in runs.items():
                print(f"| `{name}` | {people:,} | {beside_writes(home, *args)} |", flush=True)
        readers(design, home / "survey.qsf", small)


if __name__ == "__main__":
    main()
