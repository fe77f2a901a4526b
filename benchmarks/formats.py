"""Exports and imports of each task, and our reader beside the `qualtrics` package's.

The paper's words and Hollis's trials are from the folder in SENSE_TEST_DATA. All other people are
simulated. The longest wait is that of another connection which commits a write 20 times a second,
as participants' answers do. Name `paper`, `tasks` or `readers` to run only those parts.
"""

import os
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice, product
from pathlib import Path

from benchmarks import needs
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


def compose(home: Path, slug: str, task: str, items: int, *options: object) -> None:
    words = (
        "".join(letters) for letters in product("bdgklmnp", "aeiou", "fstvz", "aeiou", "lmnrs")
    )
    (home / "items.txt").write_text("\n".join(islice(words, items)))
    asked = "--task", task, "--ask", "size=How large does it seem?"
    command(str(home), "compose", slug, "--items", home / "items.txt", *asked, *options)


def there_and_back(home: Path, slug: str, name: str, formats: list[str], *options: str) -> None:
    """Time these exports, and the import of the one in Qualtrics' layout."""
    command(str(home), "export", slug, "--format", "design", "--out", home / "design")
    runs: dict[str, tuple[object, ...]] = {
        f"export --format {format}": (
            *("export", slug, *options, "--format", format, "--out", home / format),
        )
        for format in formats
    }
    files = "--design", home / "design", "--responses", home / "qualtrics"
    runs["import_study"] = ("import_study", f"copy{time.time_ns()}", *files)
    for run, args in runs.items():
        print(f"| `{run}` | {name} | {beside_writes(home, *args)} |", flush=True)


def paper(home: Path) -> None:
    for people in SIZES:
        command(str(home), "simulate", "paper", "--participants", people)
        name, formats = f"The paper's, {people:,} people", ["qualtrics", "long", "bundle"]
        there_and_back(home, "paper", name, formats, "--simulated")


def tasks(home: Path) -> None:
    trials = needs.data("other_studies/hollis_best_worst.csv")
    command(str(home), "import_study", "hollis", "--trials", trials)
    there_and_back(home, "hollis", "Hollis's 18,720 trials", ["qualtrics"])
    for task, name, options in (
        ("best-worst", "50,000 sets", ["--rounds", "40"]),
        ("scale", "5,000 rated items", []),
    ):
        compose(home, task, task, 5000, "--pages", 250, *options)
        command(str(home), "simulate", task, "--participants", 400)
        there_and_back(home, task, f"{name}, 400 people × 250 pages", ["qualtrics"], "--simulated")


def readers(home: Path) -> None:
    import django
    import qualtrics

    os.environ["DJANGO_SETTINGS_MODULE"] = "sense_study.settings"
    django.setup()
    from analysis.formats.design_file import read_design
    from analysis.formats.qualtrics.layout import numbered
    from analysis.formats.qualtrics.response_file import read_responses
    from analysis.formats.qualtrics.rows import NO_HINTS
    from predictor.sense.questions.design import task_of

    def ours(files: dict[str, Path]) -> int:
        design, _ = read_design(files["design"])
        items = numbered(design, task_of(design))
        return len(read_responses(files["qualtrics"], items, NO_HINTS).responses)

    def peer(files: dict[str, Path]) -> int:
        read = qualtrics.parse_survey(files["qualtrics"], files["qsf"], survey_id="SV_x")
        return len(read.responses)

    compose(home, "sets", "best-worst", 100, "--pages", 25, "--rounds", 4)
    compose(home, "ratings", "scale", 100, "--pages", 50)
    print("\n| Reading an export, CPU time | Ours | `qualtrics` | Ratio |\n|---|--:|--:|--:|")
    for slug, people in product(("paper", "sets", "ratings"), PEER_SIZES):
        command(str(home), "simulate", slug, "--participants", people)
        files = {name: home / f"{name}.csv" for name in ("design", "qsf", "qualtrics")}
        for name, path in files.items():
            simulated = ["--simulated"] * (name == "qualtrics")
            command(str(home), "export", slug, "--format", name, "--out", path, *simulated)
        (mine, found), (theirs, also_found) = timed(ours, files), timed(peer, files)
        assert found == also_found == people
        print(
            f"| {slug}, {people:,} people | {mine:.2f} s | {theirs:.2f} s | {theirs / mine:.1f}× |"
        )


def main() -> None:
    design = needs.data("paper_study/design.csv")
    parts = {part.__name__: part for part in (paper, tasks, readers)}
    print("| Command | Study | Wall | CPU | Peak memory | Longest wait |\n|---|---|" + "--:|" * 4)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SENSE_HOME"] = folder
        command(folder, "import_study", "paper", "--design", design)
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
