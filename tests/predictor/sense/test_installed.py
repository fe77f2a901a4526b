"""Where torch or GPBoost is missing. .ci/check-wheel runs studies with torch really gone."""

from importlib.util import find_spec

import pytest
from django.core.management import CommandError, call_command

from analysis.people.rehearsing import simulate
from harness.studies import make_study
from predictor.models import Job
from predictor.sense import installed
from sense_study.survey.studies.access import COMMAND_LINE
from tests.analysis.helpers import analyze


@pytest.fixture
def remove(monkeypatch):
    def hide(gone):
        monkeypatch.setattr(installed, "find_spec", lambda name: name != gone and find_spec(name))

    installed.why_no_gpboost.cache_clear()
    yield hide
    installed.why_no_gpboost.cache_clear()


@pytest.mark.parametrize(
    "line",
    [
        "score kwean",
        "train paper",
        "pool mine",
        "design mine --language it",
        "design mine --model words",
        "design_forms mine haptic:str- --language de",
    ],
)
def test_a_command_that_needs_torch_says_so(db, remove, line):
    remove("torch")
    with pytest.raises(CommandError, match="need PyTorch"):
        call_command(*line.split())


@pytest.mark.parametrize(
    "page",
    [
        "models/train/",
        "models/score/",
        "pools/new",
        "studies/trial/compare/",
        "studies/trial/learn/",
    ],
)
def test_a_page_that_needs_torch_says_so_and_starts_no_job(client, user, remove, page):
    make_study(owner=user)
    assert "PyTorch" not in client.get(f"/admin/{page}").text
    remove("torch")
    assert "need PyTorch" in client.get(f"/admin/{page}").text
    sent = {"words": "kwean", "model": "nonces", "models": "nonces", "name": "a", "recipe": "paper"}
    assert "need PyTorch" in client.post(f"/admin/{page}", sent, follow=True).text
    assert not Job.objects.exists()


def test_without_torch_only_a_design_with_no_pool_yet_is_refused(client, user, remove):
    remove("torch")
    sent = client.get("/admin/design/").context["form"].initial | {"slug": "a", "title": "A"}
    sent = {name: value for name, value in sent.items() if value not in (None, ())}
    assert "need PyTorch" in client.post("/admin/design/", sent | {"language": "it"}).text
    assert not Job.objects.exists()
    client.post("/admin/design/", sent)
    assert Job.objects.get().work == "design"


def test_static_vectors_need_no_torch(client, user, remove, model):
    remove("torch")
    client.post("/admin/models/score/", {"words": "a", "model": "toy"})
    assert Job.objects.get().work == "score"


@pytest.mark.parametrize("told", ["is not installed", "needs OpenMP"])
def test_a_report_without_gpboost_says_why(db, remove, monkeypatch, tmp_path, told):
    def fail(name):
        raise OSError("libgomp.so.1: cannot open shared object file")

    monkeypatch.setattr(installed, "import_module", fail)
    remove("gpboost" if told == "is not installed" else "")
    simulate(make_study(state="draft"), COMMAND_LINE, 30)
    html, tables = analyze("trial", tmp_path, "--simulated")
    assert told in html and "SciPy" in html and "and GPBoost 1" not in html
    assert tables["effects"]["p"].isna().all() and tables["item_scores"]["score"].notna().any()
