"""The real program, which stands still once a backup or restore has a copy of the database."""

import time
from contextlib import nullcontext

from predictor.sense import progress
from sense_study.cli import main


def pause(stage, done, total):
    if stage in ("Packing", "Copying the database"):
        print("paused", flush=True)
        time.sleep(120)


if __name__ == "__main__":
    progress.progress_bar = lambda: nullcontext(pause)
    main()
