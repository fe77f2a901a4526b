import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import Group
from django.db import connection, transaction

from harness.live import wait_for
from sense_study.survey.pages.group_commit import GroupCommit

pytestmark = pytest.mark.django_db(transaction=True)


def gathered(works):
    """Runs the works as one group, by holding up the group before them."""
    commits, go = GroupCommit(), threading.Event()

    def request(work):
        try:
            return commits.run(work)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(works) + 1) as threads:
        held = threading.Event()
        threads.submit(request, lambda: held.set() or go.wait())
        held.wait()
        futures = []
        for work in works:
            futures.append(threads.submit(request, work))
            wait_for(lambda: len(commits._queue) == len(futures) + 1)
        go.set()
    return futures


def test_waiting_requests_share_one_commit_and_get_their_own_results():
    events = []

    def work(name):
        events.append(name)
        transaction.on_commit(lambda: events.append("commit"))
        return Group.objects.create(name=name).name

    futures = gathered([lambda name=name: work(name) for name in "abc"])
    assert [future.result() for future in futures] == ["a", "b", "c"]
    assert events == ["a", "b", "c", "commit", "commit", "commit"]


def test_one_failure_costs_the_others_nothing():
    stored, failed = gathered([lambda: Group.objects.create(name="a"), lambda: 1 / 0])
    assert list(Group.objects.all()) == [stored.result()]
    assert isinstance(failed.exception(), ZeroDivisionError)
