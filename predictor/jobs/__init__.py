"""The runner of slow work. Each job's body is in its app's `work` module."""

from predictor.jobs.queue import enqueue
from predictor.jobs.registry import Result, Work, go_to, work
from predictor.jobs.removal import erase_personal_files, remove
from predictor.jobs.run import Run
