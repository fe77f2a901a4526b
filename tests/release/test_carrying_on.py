"""Work that was under way in release 0.1.0 goes on, through its commands and addresses."""

import csv
import io
import json

import pytest
import requests

from harness.live import wait_for
from harness.markup import choices_of, code_of, form_of

pytestmark = pytest.mark.parametrize(
    "upgraded", ["folder-sqlite", "folder-postgres"], indirect=True
)

JOBS = """
import json
from predictor.models import Job
print(json.dumps({str(job.pk): [job.state, job.error] for job in Job.objects.filter(parent=None)}))
"""


def words_in(live, slug):
    design = live.command("export", slug, "--format", "design").stdout
    return [row["word"] for row in csv.DictReader(io.StringIO(design))]


def test_a_pool_is_designed_from(upgraded, encoders):
    upgraded.command("design", "next", "--pool", "mine", "--modalities", "head", "--questions", 2)
    assert len(set(words_in(upgraded, "next"))) == 14


@pytest.mark.parametrize("slug", ["draft", "forms", "own"])
def test_a_draft_can_still_be_vetoed(upgraded, facts, slug, request):
    """The first two were drawn from the pool that 0.1.0 shipped, and the third from the user's."""
    if slug == "own":
        request.getfixturevalue("encoders")
    before, word = words_in(upgraded, slug), facts["words"][slug][-1]
    assert f"replaces {word}." in upgraded.command("veto", slug, word).stdout
    after = words_in(upgraded, slug)
    assert word in before and word not in after and len(set(after)) == len(before)


def test_a_half_finished_participant_carries_on_and_finishes(upgraded, admin, facts):
    html = requests.get(upgraded.url + facts["halfway"]["link"]).text
    assert "Question 3 of 5" in html and list(choices_of(html)) == facts["halfway"]["words"]
    for _ in range(4):  # three questions, then the background
        action, hidden = form_of(html)
        choices = list(choices_of(html).values())[:3]
        html = requests.post(upgraded.url + action, hidden | {"choice": choices}).text
    assert code_of(html) == "C0DE"
    assert "11 of the 50 usable completions" in admin("studies/running/").text


def test_a_queued_job_of_every_kind_runs(upgraded, facts, encoders):
    def jobs():
        return json.loads(upgraded.python(JOBS))

    upgraded.start("worker")
    active = ("queued", "running", "waiting")
    wait_for(lambda: not any(state in active for state, _ in jobs().values()), 280)
    ended = jobs()
    others = {job: ended[pk][1] for pk, job in facts["queued"].items() if ended[pk][0] != "done"}
    assert list(others.values()) == ["The job that checked these files imports them."]
    assert "later-import" in upgraded.command("study", "list").stdout
