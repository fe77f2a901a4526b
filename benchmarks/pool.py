"""From a bare lexicon to a draft study with `nonces`, in an empty data folder. Takes minutes."""

import os
import resource
import subprocess
import sys
import tempfile
import time

from benchmarks import needs
from predictor.sense.norms import LANCASTER
from predictor.sense.words.lexicon import MOBY, WUGGY

LISTS = ["--lexicon", needs.downloaded(WUGGY), "--real-words", needs.downloaded(MOBY)]
OPTIONS = ["--keep-installed", "--norms", needs.downloaded(LANCASTER)]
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
