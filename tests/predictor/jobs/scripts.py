"""Code for `Live.python` that starts a job and follows it."""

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
