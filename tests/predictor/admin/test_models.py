import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from predictor.jobs import queue
from predictor.models import Job
from predictor.sense.errors import SenseError
from predictor.sense.models.model import Model, load_model
from predictor.sense.models.training import train
from predictor.sense.norms import load_norms
from tests.predictor.toy import WORDS
from tests.previews import accepted, corrected, previewed


def upload(path):
    return SimpleUploadedFile(path.name, path.read_bytes())


def test_pages_need_a_sign_in(client, db):
    urls = [reverse(f"models:{name}") for name in ("list", "train", "score")]
    urls += [reverse("models:detail", args=["paper"])]
    urls += [reverse("models:figure", args=["paper", "errors.svg"])]
    assert all(client.get(url).url.startswith("/admin/login/") for url in urls)


def test_a_models_page_shows_its_gaps_and_weights(admin_client, toy_norms, glove, monkeypatch):
    monkeypatch.setattr("predictor.sense.models.network.MIN_STEPS", 1)
    toy_norms.write_text(toy_norms.read_text().replace("zorp,4.000", "zorp,"))
    norms = load_norms(toy_norms)
    norms.table.iloc[::2, 0] = None
    train("nonces", norms, "gaps", vectors=glove)
    page = admin_client.get(reverse("models:detail", args=["gaps"])).text
    for shown in ("Words that lack some ratings", "(k-NN), with weight 0.", ">Words<"):
        assert shown in page


def test_a_models_page_shows_its_card_and_its_rivals(admin_client, toy_model):
    listed = admin_client.get(reverse("models:list")).context["models"]
    assert [model["name"] for model in listed] == [
        "nonces",
        "multilingual",
        "paper",
        "words",
        "toy",
    ]
    response = admin_client.get(reverse("models:detail", args=["paper"]))
    assert response.context["comparison"].header == [
        "Dimension",
        "paper",
        "nonces",
        "multilingual",
        "words",
    ]
    for shown in ("86b5e0934494bd15c9632b12f734a8a67f723594", "27,917", "Table 3", "Foot/leg"):
        assert shown in response.text
    assert "No other model" in admin_client.get(reverse("models:detail", args=["toy"])).text
    assert admin_client.get(reverse("models:detail", args=["absent"])).status_code == 404
    for model in listed:
        figure = admin_client.get(reverse("models:figure", args=[model["name"], "errors.svg"]))
        assert b"Mean baseline" in figure.getvalue()


def test_the_web_process_shows_models_without_heavy_libraries(live):
    loaded = live.python(
        "import sys; from django.test import Client; from django.contrib.auth.models import User\n"
        "client = Client(HTTP_HOST='localhost')\n"
        "client.force_login(User.objects.create_superuser('a'))\n"
        "for page in ('', 'train/', 'score/', 'model/words/'):\n"
        "    assert client.get('/admin/models/' + page).status_code == 200\n"
        "print({'torch', 'numpy', 'matplotlib'} & set(sys.modules))"
    )
    assert loaded == "set()"


def test_training_runs_as_a_job(admin_client, run_jobs, toy_norms, glove):
    files = {"norms": upload(toy_norms), "vectors": upload(glove), "compare": [upload(glove)]}
    settings = {"name": "My Norms", "recipe": "paper", "columns": "valence", "seed": 7}
    settings["language"] = "Italian"
    page = previewed(admin_client, run_jobs, reverse("models:train"), settings | files)
    page = previewed(admin_client, run_jobs, *corrected(page, "norms", Valence=("rating", "0-7")))
    done = accepted(admin_client, run_jobs, page)
    assert Job.objects.get().lane == "long"
    assert done.request["PATH_INFO"] == reverse("models:detail", args=["my-norms"])
    card = load_model("my-norms").card
    assert (card["seed"], card["norms"]["scales"]) == (7, {"valence": [0, 7]})
    assert "Valence (rating, 0 to 7)" in done.text
    assert len(card["table3"]) == 2
    assert card["language"] == "it"


@pytest.mark.parametrize(
    ("url", "data", "message"),
    [
        ("train", {"name": "paper", "recipe": "paper"}, "already a model named &#x27;paper&#x27;"),
        ("train", {"name": "a", "language": "Italain"}, "names no language"),
        ("train", {"name": "a", "recipe": "paper", "encoder": "../x"}, "Give a name such as"),
        ("score", {"model": "nonces", "words": " "}, "Either paste some words or choose a file"),
    ],
)
def test_a_mistake_is_shown_on_the_form(admin_client, url, data, message):
    assert message in admin_client.post(reverse(f"models:{url}"), data).text
    assert not Job.objects.exists()


def test_pasted_words_get_profiles_and_a_download(admin_client, client, run_jobs, toy_model):
    pasted = {"model": "toy", "words": "Bala\r\n\r\n<b>é</b>\r\n"}
    job_page = admin_client.post(reverse("models:score"), pasted).url
    run_jobs()
    url = admin_client.get(job_page).url
    response = admin_client.get(url)
    valence, arousal = (round(value, 6) for value in toy_model.rate(["bala"])[0].tolist())
    assert response.context["profiles"] == [
        ("Bala", [("Valence", valence), ("Arousal", arousal)]),
        ("<b>é</b>", []),
    ]
    assert f"--value: {valence:.3f}" in response.text
    assert "<b>" not in response.text
    download = admin_client.get(job_page + "files/ratings.csv").getvalue().decode("utf-8-sig")
    assert download == f"word,valence,arousal\r\nBala,{valence},{arousal}\r\n<b>é</b>,,\r\n"
    client.force_login(User.objects.create_user("colleague", is_staff=True))
    assert client.get(url).status_code == 404


@pytest.mark.parametrize(
    "typed", ["word, b\r\nc d, -e", "word; b, c d\r\n-e", "word\nb,c d,-e,", "word,b,c d,-e"]
)
def test_no_typed_word_is_lost_or_joined_to_another(admin_client, run_jobs, toy_model, typed):
    page = previewed(
        admin_client, run_jobs, reverse("models:score"), {"model": "toy", "words": typed}
    )
    assert [word for word, _ in page.context["profiles"]] == ["word", "b", "c d", "-e"]


@pytest.mark.parametrize(
    "typed", ["word,n\na,1\nb,2", "word\tkind\na\tx\nb\ty", "word,kind\na,x\nb,y"]
)
def test_a_pasted_table_is_shown_first(admin_client, run_jobs, toy_model, typed):
    page = previewed(
        admin_client, run_jobs, reverse("models:score"), {"model": "toy", "words": typed}
    )
    assert "Read 2 words" in page.text
    profiles = accepted(admin_client, run_jobs, page).context["profiles"]
    assert [word for word, _ in profiles] == ["a", "b"]


def test_a_long_list_resumes_after_its_last_chunk(admin_client, run_jobs, toy_model, monkeypatch):
    monkeypatch.setattr("predictor.sense.models.model.CHUNK", 128)
    rate, asked = Model.rate, []

    def failing_once(self, words, progress):
        asked.append(words[0])
        if len(asked) == 2:
            raise SenseError("The disk is full.")
        return rate(self, words, progress)

    monkeypatch.setattr(Model, "rate", failing_once)
    file = SimpleUploadedFile("list.txt", "\n".join(WORDS).encode())
    page = previewed(
        admin_client, run_jobs, reverse("models:score"), {"model": "toy", "file": file}
    )
    accepted(admin_client, run_jobs, page)
    queue.retry(Job.objects.get())
    run_jobs()
    job = Job.objects.get()
    assert asked == [WORDS[0], WORDS[128], WORDS[128], WORDS[256]]
    lines = (job.folder / "ratings.csv").read_text().splitlines()
    assert [line.split(",")[0] for line in lines[1:]] == WORDS
    last = admin_client.get(job.result["url"], {"page": 10}).context["profiles"]
    assert [word for word, _ in last] == WORDS[288:]
