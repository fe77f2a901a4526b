import pytest
from django.urls import reverse
from django.utils import timezone

from predictor.jobs import enqueue
from predictor.models import Worker
from tests.predictor.jobs import work


@pytest.fixture
def job(client, django_user_model):
    owner = django_user_model.objects.create_user("owner", is_staff=True)
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    return enqueue(work.add, "Add two numbers", {"a": 2, "b": 3}, owner=owner)


def test_the_owner_follows_a_job_and_collects_its_file(client, job, run_jobs):
    assert client.get(reverse("jobs:status", args=[job.pk])).json()["active"]
    run_jobs()
    assert "&lt;b&gt;Added&lt;/b&gt;" in client.get(job.get_absolute_url()).text
    assert client.get(reverse("jobs:download", args=[job.pk, "sum.txt"])).getvalue() == b"5"
    assert client.get(reverse("jobs:download", args=[job.pk, ".lock"])).status_code == 404


def test_nobody_else_sees_it(client, job, run_jobs, django_user_model):
    run_jobs()
    other = django_user_model.objects.create_user("other", is_staff=True)
    client.force_login(other, "django.contrib.auth.backends.ModelBackend")
    assert job.title not in client.get(reverse("jobs:list")).text
    for name, *more in [["detail"], ["status"], ["cancel"], ["retry"], ["download", "sum.txt"]]:
        assert client.post(reverse(f"jobs:{name}", args=[job.pk, *more])).status_code == 404


def test_cancelling_takes_a_post(client, job):
    url = reverse("jobs:cancel", args=[job.pk])
    assert client.get(url).status_code == 405
    assert "Cancelled" in client.post(url, follow=True).text


def test_the_page_says_when_no_worker_is_alive(client, job):
    assert "No worker is alive" in client.get(job.get_absolute_url()).text
    for lane in ("quick", "long"):
        Worker.objects.create(name=lane, lane=lane, heartbeat_at=timezone.now())
    assert "No worker is alive" not in client.get(job.get_absolute_url()).text
