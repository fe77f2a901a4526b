from functools import partial

import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from predictor.models import Job
from predictor.sense.nonces.candidates import find_candidates
from predictor.sense.pools.building import build_pool
from predictor.sense.pools.pool import load_pool
from predictor.work import shared_pool as pools
from tests.predictor.toy import toy_words
from tests.previews import accepted, previewed

FORM = {"name": "My pool", "model": "toy", "per_seed": 10, "seed": 0, "preset": "default"}


def uploads(lists, words):
    return {
        "candidates": SimpleUploadedFile("own.txt", "\n".join(words).encode()),
        "lexicon": SimpleUploadedFile("lexicon.txt", lists.lexicon.read_bytes()),
        "real_words": SimpleUploadedFile("real.txt", lists.real_words[0].read_bytes()),
    }


@pytest.fixture
def stored(model, lists):
    table = pd.DataFrame({"word": ["glovelva", "kwean"]})
    return build_pool(find_candidates(lists, table=table), model).save("mine")


def test_a_job_in_parts_makes_the_same_pool_as_one_process(
    admin_client, run_jobs, model, lists, monkeypatch
):
    monkeypatch.setattr(pools, "build_pool", partial(build_pool, budget=600))
    words = toy_words(1500)
    page = previewed(admin_client, run_jobs, reverse("pools:new"), FORM | uploads(lists, words))
    assert all(form.reading.kept for form in page.context["forms"].values())
    assert accepted(admin_client, run_jobs, page).request["PATH_INFO"] == reverse(
        "pools:detail", args=["my-pool"]
    )
    found = find_candidates(lists, table=pd.DataFrame({"word": words}))
    expected = build_pool(found, model, budget=600)
    pd.testing.assert_frame_equal(load_pool("my-pool").table, expected.table)
    job = Job.objects.get(parent=None)
    assert len({part.part.split("#")[0] for part in job.parts.all()}) == 8
    assert not (job.folder / "pool").exists()
    assert not job.uploads.exists()


def test_a_taken_name_is_refused_before_any_work(admin_client, stored):
    response = admin_client.post(reverse("pools:new"), FORM | {"name": "mine"})
    assert list(response.context["form"].errors) == ["name"]
    assert not Job.objects.exists()


def test_the_pages_show_the_funnel_and_say_why(admin_client, stored):
    listed = admin_client.get(reverse("pools:list")).context["pools"]
    assert [pool["name"] for pool in listed] == ["shipped", "shipped-paper", "mine"]
    url = reverse("pools:detail", args=["mine"])
    page = admin_client.get(url, {"word": " Kwean"})
    assert page.context["funnel"][-2:] == [("homophone", 1, 1), ("offensive", 0, 1)]
    assert "it sounds like the real word “queen”" in page.text
    assert page.text.count("Too few words") == 2
    assert "Run the filters on it" in admin_client.get(url, {"word": "tible"}).text
    assert "“&lt;b&gt;” cannot be a nonce word" in admin_client.get(url, {"word": "<b>"}).text
    assert admin_client.get(reverse("pools:detail", args=["other"])).status_code == 404


def test_a_word_that_the_pool_never_met_is_checked_in_a_job(admin_client, run_jobs, stored):
    admin_client.post(reverse("pools:check", args=["mine"]), {"word": "whispor"})
    run_jobs()
    assert Job.objects.get().result["message"].endswith("one edit from the real word “whisper”.")


def test_a_pool_downloads_as_csv(admin_client, run_jobs, stored):
    admin_client.post(reverse("pools:download", args=["mine"]))
    run_jobs()
    table = pd.read_csv(Job.objects.get().folder / "mine.csv")
    assert table["word"].tolist() == ["glovelva"]
    assert table["soft"][0] == pytest.approx(stored.table["soft"][0], abs=1e-6)


def test_the_pages_need_a_researcher(client, db):
    for url in (reverse("pools:list"), reverse("pools:detail", args=["shipped"])):
        assert client.get(url).url.startswith(reverse("admin:login"))
