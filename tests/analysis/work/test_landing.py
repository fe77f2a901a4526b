"""A job's result is stored together with its state, or not at all."""

from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from analysis.people.rehearsing import simulate
from analysis.work import data, reports
from predictor.jobs import Run, queue, removal
from predictor.jobs.execute import execute
from predictor.models import Job, Option
from predictor.sense.models.store import MODELS
from predictor.sense.pools.store import POOLS
from predictor.sense.progress import silent
from predictor.sense.selection.settings import Settings
from predictor.work.models import train_model
from predictor.work.pools import make_pool
from sense_study.survey import work as survey
from sense_study.survey.models import Participant, Study
from sense_study.survey.studies import backstage
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.designing import design_study
from tests.analysis.formats.files import DESIGN
from tests.predictor.sense.files.saving import SAVES
from tests.predictor.toy import WORDS, toy_words

SMALL = {"modalities": ["haptic"], "questions": 2}
RESPONSES = [["ResponseId", "Finished", "Q1", "Q2"], ["R_1", "1", "1,2", ""]]


class Killed(BaseException):
    pass


def stored():
    """Every row but the jobs', and the names of the models and pools."""
    tables = [*apps.get_app_config("survey").get_models(), Option]
    rows = {table: list(table.objects.order_by("pk").values()) for table in tables}
    return rows, list(MODELS.folders()), list(POOLS.folders())


def state(job):
    return Job.objects.get(pk=job.pk).state


def upload(rows):
    return SimpleUploadedFile("mine.csv", SAVES["utf-8"](list(rows)))


@pytest.fixture
def job(request, start, study, run_jobs):
    kind = request.param
    if kind in ("simulate", "clear", "delete"):
        simulate(study, COMMAND_LINE, 3, effect=0)
    if kind in ("design", "veto"):
        pool = request.getfixturevalue("stored_pool")
    if kind == "simulate":
        return start(reports.simulate_people, study_id=study.pk, participants=5, effect=0.5)
    if kind == "clear":
        return start(reports.clear_rehearsal, study_id=study.pk)
    if kind == "delete":
        Study.objects.update(state="closed")
        return start(survey.delete_study, scope="", pk=study.pk)
    if kind == "design":
        return start(survey.design, scope="", slug="new", title="New", pool=pool.name, **SMALL)
    if kind == "veto":
        draft = design_study("draft", COMMAND_LINE, pool, Settings(**SMALL), silent)
        simulate(draft, COMMAND_LINE, 3, effect=0)
        word = Option.objects.filter(question__stimuli=draft.stimuli).first().word
        return start(survey.veto, study_id=draft.pk, words=[word])
    if kind == "import":
        files = {"design": upload(DESIGN), "responses": upload(RESPONSES)}
        return start(data.import_files, files, scope="", slug="new", hints={})
    if kind == "pool":
        request.getfixturevalue("model")
        lists = {"candidates": toy_words(30), "lexicon": toy_words(60, 2), "real_words": ["queen"]}
        files = {key: upload([word] for word in words) for key, words in lists.items()}
        return start(make_pool, files, scope="", name="new", model="toy")
    numbers = np.random.default_rng(0).random((len(WORDS), 2)).round(3).astype(str)
    rows = [[word, *row] for word, row in zip(WORDS, numbers.tolist(), strict=True)]
    vectors = SimpleUploadedFile("glove.txt", "\n".join(map(" ".join, rows)).encode())
    files = {"norms": upload([["word", "loud", "soft"], *rows]), "vectors": vectors}
    return start(train_model, files, scope="", name="new", recipe="paper", layout={}, compared=0)


@pytest.fixture
def last_moment(monkeypatch):
    """Calls a function just before the next job's last step."""

    def hook(act):
        acts = [act]
        for method in (Run.landing, Run.landing_folder):

            def landing(run, *args, real=method):
                @contextmanager
                def last_step():
                    while acts:
                        acts.pop()()
                    with real(run, *args)():
                        yield

                return last_step

            monkeypatch.setattr(Run, method.__name__, landing)

    return hook


KINDS = ["model", "pool", "design", "veto", "import", "simulate", "clear", "delete"]


@pytest.mark.parametrize("job", KINDS, indirect=True)
def test_a_cancel_in_the_last_step_stores_nothing_and_it_can_run_again(
    job, run_jobs, last_moment, admin_client, monkeypatch
):
    monkeypatch.setattr(reports, "_build", lambda *_: None)
    before = stored()
    last_moment(lambda: queue.cancel(job))
    run_jobs()
    assert (state(job), stored()) == ("cancelled", before)

    queue.retry(job)
    run_jobs()
    assert state(job) == "done" and stored() != before
    assert not backstage.anything_left() and not job.uploads.exists()
    late = admin_client.post(reverse("jobs:cancel", args=[job.pk]), follow=True)
    assert "had already finished" in late.text and state(job) == "done"


@pytest.mark.parametrize("job", ["pool"], indirect=True)
@pytest.mark.parametrize("then", ["requeue", "cancel", "retry"])
def test_a_crash_between_the_rename_and_the_commit_heals(job, then, run_jobs, monkeypatch):
    def rename(path, target, real=Path.rename):
        real(path, target)
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Path, "rename", rename)
        run_jobs()
    assert state(job) == "running"
    Job.objects.filter(pk=job.pk).update(state="failed" if then == "retry" else "queued")
    if then != "requeue":
        getattr(queue, then)(job)
    run_jobs()
    assert state(job) == "done" and Job.objects.get(pk=job.pk).result["url"].endswith("/new/")


@pytest.mark.parametrize("job", ["import", "simulate"], indirect=True)
def test_what_a_kill_leaves_is_never_seen_and_is_cleared_up(
    job, run_jobs, last_moment, admin_client, monkeypatch
):
    def kill():
        raise Killed

    before = stored()
    last_moment(kill)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(backstage, "delete_people", lambda keys: list(keys) and kill())
        execute(job.pk)
    assert backstage.anything_left()
    assert [study.slug for study in COMMAND_LINE.studies()] == ["trial"]
    assert admin_client.get(reverse("study:list")).status_code == 200
    people = Participant.objects
    assert not people.people() and people.people(simulated=True).count() in (0, 3)

    queue.cancel(job)
    removal.sweep()
    run_jobs()
    assert stored() == before
