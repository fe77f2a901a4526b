"""The paper's own route, from the shipped extract of it."""

import shutil

import numpy as np
import pytest

from predictor.models import Job
from predictor.sense.modalities import MODALITIES
from predictor.sense.models.model import load_model
from predictor.sense.nonces.filters import rejections
from predictor.sense.pools.pool import Pool, load_pool
from predictor.sense.pools.store import PAPER_POOL, POOLS, SHIPPED_POOL, usual_pool
from predictor.sense.words.languages import ENGLISH
from predictor.stimuli import design_table
from sense_study.survey.models import Study
from tests.helpers import run

FORM = {"slug": "form", "title": "Form", "pool": "", "preset": "paper", "seed": 0}
FORM |= {"targets": 3, "distractors": 4, "per_participant": 2}


def test_the_command_and_the_form_need_no_model(client, user, run_jobs, monkeypatch):
    monkeypatch.delattr(Pool, "_rate")
    monkeypatch.delattr("predictor.sense.pools.providing.load_model")
    assert "44 questions" in run("design", "typed", "--preset", "paper", "--model", "paper").out
    client.post("/admin/design/", FORM)
    assert Job.objects.get().lane == Job.Lane.QUICK
    run_jobs()
    typed, form = (Study.objects.get(slug=slug).stimuli for slug in ("typed", "form"))
    design = design_table(typed)
    assert usual_pool("paper") == PAPER_POOL and usual_pool("paper", "nonces") == SHIPPED_POOL
    assert design.equals(design_table(form)) and typed.provenance["model"] == "paper"
    assert ((design.rating > 0.5) == (design.role == "target")).all()
    run("veto", "typed", design.word[0], design.word[6])
    assert not design_table(typed).word.isin(design.word[[0, 6]]).any()


def test_it_is_small_and_inoffensive():
    assert sum(file.stat().st_size for file in POOLS.folder(PAPER_POOL).iterdir()) < 2_000_000
    assert rejections(load_pool(PAPER_POOL).table.word.tolist(), ["the"], ENGLISH).empty


def test_its_ratings_are_the_paper_models(encoders):
    pool, model = load_pool(PAPER_POOL), load_model("paper")
    some = pool.table.sample(8, random_state=0)
    grams = pool.ngram_ratings(some.word[:1])
    exact = model.rate([*some.word, *grams.index])
    np.testing.assert_allclose(np.vstack([some[list(MODALITIES)], grams]), exact, atol=1e-4)
    assert pool.provenance["model_fingerprint"] == model.fingerprint


@pytest.mark.usefixtures("stored_pool")
def test_a_users_older_pool_of_that_name_is_still_hers():
    shutil.move(POOLS.folder("made-up"), POOLS.folder("made-up").with_name(PAPER_POOL))
    assert load_pool(PAPER_POOL).provenance["model"] == "made-up"
    assert usual_pool("paper", "paper") == SHIPPED_POOL
