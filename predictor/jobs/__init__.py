"""The runner of slow work. Each job's body is in its app's `work` module."""

from predictor.jobs.queue import enqueue, erase_personal_files
from predictor.jobs.registry import Result, Work, go_to, work
from predictor.jobs.run import Run
