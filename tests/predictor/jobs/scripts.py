"""For `Live`: a program that knows the tests' jobs, and code that starts one and follows it."""

from pathlib import Path

PROGRAM = Path(__file__).with_name("program.py")
ENQUEUE = """
from predictor.jobs import enqueue
from tests.predictor.jobs import work
print(enqueue(work.count, "Count", {"steps": 6}).pk)
"""
STATE = """
from predictor.models import Job
job = Job.objects.get()
print(job.state, job.attempt)
"""
