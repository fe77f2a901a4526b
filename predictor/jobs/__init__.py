"""The runner of slow work. Each job's body is in its app's `work` module."""

from predictor.jobs.queue import enqueue, erase_personal_files
from predictor.jobs.registry import Result, Work, work
from predictor.jobs.run import Run

__all__ = ["Result", "Run", "Work", "enqueue", "erase_personal_files", "work"]
