"""From a bare lexicon to a draft study with `nonces`, in an empty data folder. Takes minutes.

Wuggy's lexicon and Moby come from the folder in SENSE_TEST_DATA.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from predictor.sense.words.lexicon import MOBY, WUGGY

DATA = Path(os.environ["SENSE_TEST_DATA"])
LISTS = ["--lexicon", DATA / WUGGY.filename, "--real-words", DATA / MOBY.filename]
OPTIONS = ["--keep-installed", "--norms", DATA / "lancaster.csv"]
STEPS = {
    "lexicon to scored pool": ["pool", "fresh", *LISTS, *OPTIONS],
    "pool to draft study": ["design", "fresh", "--pool", "fresh"],
}


def main() -> None:
    print("| Step | wall s | CPU-s | peak MB so far |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as home:
        spent = 0.0
        for step, command in STEPS.items():
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "manage.py", *command],
                env=os.environ | {"SENSE_HOME": home},
                stdout=subprocess.DEVNULL,
                check=True,
            )
            wall, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
            cpu = usage.ru_utime + usage.ru_stime - spent
            spent += cpu
            print(f"| {step} | {wall:.0f} | {cpu:.0f} | {usage.ru_maxrss / 1024:.0f} |")


if __name__ == "__main__":
    main()
