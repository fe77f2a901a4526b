from dataclasses import replace

import pytest

from analysis.report.materials import materials
from harness.studies import make_design, make_study
from predictor.models import Job
from predictor.sense.errors import SenseError
from predictor.sense.files.home import folder
from predictor.sense.models.store import MODELS
from predictor.sense.models.training import train
from predictor.sense.pools.store import POOLS
from sense_study.survey.models import Study
from tests.predictor.toy import store_toy_model

MODEL, POOL = "/admin/models/model/toy/delete/", "/admin/pools/mine/delete/"


@pytest.fixture
def root(client, user):
    user.is_superuser = True
    user.save()
    return client


def store_pool(pool, model):
    rated = {"model": model.name, "model_fingerprint": model.fingerprint}
    return replace(pool, provenance=pool.provenance | rated).save("mine")


def vectors():
    return len(list(folder("vectors").iterdir()))


def test_only_an_administrator_may_and_never_a_shipped_one(client, user, model):
    assert client.get(MODEL).status_code == client.post(MODEL).status_code == 403
    user.is_superuser = True
    user.save()
    for url in ("models/model/nonces", "pools/shipped", "pools/..", "pools/none"):
        assert client.post(f"/admin/{url}/delete/").status_code == 404
    assert "/delete/" not in client.get("/admin/pools/shipped/").text
    assert "cannot be undone" in client.get(MODEL).text
    assert {"toy", "nonces"} <= MODELS.folders().keys()


def test_a_draft_and_a_pool_hold_them_and_a_finished_studys_methods_outlive_them(
    root, toy_model, pool
):
    study = make_study(state="draft")
    study.stimuli.provenance = {"pool": store_pool(pool, toy_model).provenance}
    study.stimuli.save()
    methods = materials(study.stimuli.provenance, make_design())
    assert MODEL in root.get("/admin/models/model/toy/").text
    assert POOL in root.get("/admin/pools/mine/").text
    assert "needed by the draft study trial." in root.post(POOL, follow=True).text
    Study.objects.update(state="closed")
    assert "needed by the pool mine." in root.post(MODEL, follow=True).text
    for url in (POOL, MODEL):
        assert "is deleted." in root.post(url, follow=True).text
    assert "toy" not in MODELS.folders() and "mine" not in POOLS.folders()
    assert [file.name for file in folder("models", "toy").iterdir()] == ["deleted.json"]
    assert materials(study.stimuli.provenance, make_design()) == methods
    assert "mean squared error" in " ".join(methods)
    assert root.get("/admin/studies/trial/stimuli/").status_code == 200


@pytest.mark.parametrize(
    ("url", "job"),
    [
        (MODEL, {"work": "score", "params": {"model": "toy"}}),
        (MODEL, {"work": "compare", "params": {"models": ["nonces", "toy"]}}),
        (MODEL, {"work": "train", "params": {"name": "next"}}),
        (POOL, {"work": "design", "params": {"pool": "mine"}}),
        (POOL, {"work": "pool_table", "params": {"name": "mine"}}),
        (POOL, {"work": "backup", "scope": "*"}),
    ],
)
def test_a_job_holds_them_until_it_ends(root, model, pool, url, job):
    pool.save("mine")
    Job.objects.create(title="Busy", **job)
    assert "needed by the job “Busy”" in root.post(url, follow=True).text
    Job.objects.update(state="done", title="Over")
    Job.objects.create(title="Other", work="score", params={"model": "nonces"})
    assert "is deleted." in root.post(url, follow=True).text


def test_no_other_model_can_take_a_deleted_name(root, toy_model, toy_norms, glove):
    root.post(MODEL)
    with pytest.raises(SenseError, match="A deleted model was named 'toy'"):
        train("paper", toy_norms, "toy", vectors=glove)
    assert MODELS.free_name("toy") == "toy-2"


def test_vectors_go_with_the_last_model_that_uses_them(root, model, tmp_path):
    store_toy_model(tmp_path, "twin")
    root.post(MODEL)
    assert vectors() == 1
    root.post("/admin/models/model/twin/delete/")
    assert vectors() == 0


@pytest.mark.parametrize("damage", [lambda file: file.write_text("{"), lambda file: file.unlink()])
def test_a_damaged_one_is_listed_and_can_be_deleted(root, model, pool, damage):
    pool.save("mine")
    for store, name, url in ((POOLS, "mine", POOL), (MODELS, "toy", MODEL)):
        damage(store.folder(name) / store.record_file)
        assert url in root.get(f"/admin/{store.kind}s/").text
        after = root.post(url, follow=True).text
        assert "is deleted." in after and "damaged" not in after
    assert vectors() == 0
