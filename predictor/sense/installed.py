"""The libraries that some computers lack, and what to do about each."""

import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from predictor.sense.errors import SenseError


def why_no_torch() -> str:
    if find_spec("torch") and find_spec("transformers"):
        return ""
    where = "On a Mac it needs Apple silicon and macOS 14 or later. " * (sys.platform == "darwin")
    return (
        "Rating new words and training models need PyTorch, which is not installed. "
        f"{where}It comes with sense-study on Python 3.11 to 3.14, or you can try: "
        f"{sys.executable} -m pip install torch transformers. "
        "Designing from a stored pool, composing, running and analysing studies work without it."
    )


def require_torch() -> None:
    if why := why_no_torch():
        raise SenseError(why)


@cache
def why_no_gpboost() -> str:
    """A clause, for the report."""
    if not find_spec("gpboost"):
        return "GPBoost is not installed (pip install gpboost builds it, with a C++ compiler)"
    try:
        import_module("gpboost")
    except OSError:
        fix = "brew install libomp" if sys.platform == "darwin" else "apt install libgomp1"
        return f"GPBoost cannot load (it needs OpenMP: run {fix}, and restart sense-study)"
    return ""
