"""The first visit to each admin page that links lead to. `breadth` runs this inside Django."""

import re
import time

from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from predictor.jobs.execute import execute
from predictor.models import Job
from sense_study.survey.models import Study
from sense_study.survey.running import places


def visit(slug: str) -> dict[str, tuple[float, float, int]]:
    """Wall time, CPU time and queries, for a study's pages or, with no slug, all the others."""
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(), "django.contrib.auth.backends.ModelBackend")
    first = f"/admin/studies/{slug}/" if slug else "/admin/"
    study = Study.objects.filter(slug=slug).first()
    # Simulated people stand in for real ones, in a database that is then thrown away.
    if study and study.participants.update(kind="imported"):
        places.recount(study)
        client.post(f"{first}results/", {"min_words": 3})
        for job in Job.objects.filter(state="queued"):
            execute(job.pk)
    waiting, pages = [first], {}
    for path in waiting:
        name = re.sub(r"/(\d+|[0-9a-f-]{36})/", "/N/", path)
        of_a_study = re.match("/admin/studies/.", path)
        if name in pages or not (path.startswith(first) if slug else not of_a_study):
            continue
        wall, cpu = time.perf_counter(), time.process_time()
        with CaptureQueriesContext(connection) as queries:
            response = client.get(path)
        pages[name] = time.perf_counter() - wall, time.process_time() - cpu, len(queries)
        assert response.status_code < 500, path
        if not response.streaming:
            waiting += re.findall(r'href="(/admin/[^"?#.]*)"', response.text)
    return pages
