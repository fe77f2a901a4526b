"""Job functions for the tests."""

import os
import time

from predictor.jobs import work
from predictor.sense.errors import SenseError


@work("test add")
def add(run, a, b):
    (run.folder / "sum.txt").write_text(str(a + b))
    return {"sum": a + b, "files": ["sum.txt"], "message": "<b>Added</b>"}


@work("test fail")
def fail(run, mistake):
    raise SenseError("The file has no words.") if mistake else KeyError("oops")


@work("test echo_upload")
def echo_upload(run):
    path = run.upload("words")
    return {"name": path.name, "text": path.read_text(), "other": run.upload("other")}


@work("test square")
def square(run, n):
    if n < 0:
        raise SenseError("Negative.")
    return {"square": n * n}


@work("test two_rounds")
def two_rounds(run, numbers):
    for key in ("first", "second"):
        numbers = [part["square"] for part in run.parts(square, [{"n": n} for n in numbers], key)]
    return {"numbers": numbers}


@work("test count")
def count(run, steps):
    """Writes each step and its process down, and holds at step 3 until the file `go` exists."""
    for step in range(run.checkpoint.get("next", 0), steps):
        while step == 3 and not (run.folder / "go").exists():
            run.progress("Holding", step, steps)
            time.sleep(0.05)
        with (run.folder / "steps").open("a") as log:
            print(step, os.getpid(), file=log)
        run.save_checkpoint(next=step + 1)
    return {"message": "Counted."}
