"""The page that shows how an upload was read."""

from datetime import timedelta
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from predictor.jobs.removal import sweep
from predictor.models import Job
from predictor.previews import norms_file
from predictor.sense.files.home import home
from tests.predictor.admin.test_pools import FORM
from tests.predictor.sense.norms.test_published import CASES, ranging
from tests.previews import corrected, previewed

pytestmark = pytest.mark.usefixtures("own_home")
UNCLEAR = ranging(valence=(1.3, 8.6), arousal=(2.4, 6.8))


@pytest.fixture
def send(client, user, run_jobs):
    return partial(previewed, client, run_jobs)


def file(text, name="mine.csv"):
    return SimpleUploadedFile(name, text if isinstance(text, bytes) else text.encode())


def training(text):
    data = {"name": "mine", "recipe": "paper", "seed": 7, "norms": file(text)}
    return reverse("models:train"), data


def test_a_question_is_answered_without_losing_the_file_or_the_form(client, send):
    page = send(*training(UNCLEAR))
    assert "Cannot tell the scale of arousal (2.4 to 6.8)" in page.text
    assert "<td>w1</td>" in page.text and ">Train</button>" not in page.text
    assert "Cannot tell the scale" in send(*corrected(page)).text
    page = client.get(page.request["PATH_INFO"])
    assert "the lower one first" in send(*corrected(page, "norms", arousal=("rating", "9-1"))).text
    page = send(*corrected(page, "norms", arousal=("rating", "1 to 9")))
    assert "arousal (rating, 1 to 9)" in page.text

    client.post(*corrected(page))
    job = Job.objects.get()
    assert (job.work, job.lane, job.title, job.personal) == ("train", "long", "Train mine", False)
    assert (job.state, job.params["seed"]) == ("queued", 7)
    assert norms_file(job, {}).provenance["scales"] == {"valence": [1, 9], "arousal": [1, 9]}
    assert client.post(*corrected(page)).url == job.get_absolute_url()
    assert Job.objects.count() == 1


def test_a_change_is_shown_before_it_counts_and_a_stale_page_starts_nothing(send):
    first = send(*training(ranging(size=(1, 7), heat=(1, 7))))
    page = send(*corrected(first, "norms", fields={"scale": "0 to 10"}))
    assert "size (rating, 0 to 10), heat (rating, 0 to 10)" in page.text
    page = send(*corrected(page, "norms", size=""))
    assert "Other columns: size." in page.text
    assert "read again since" in send(*corrected(first)).text
    assert Job.objects.get().work == "check_train"


def test_leaving_out_every_rating_is_no_way_to_get_them_back(send):
    page = send(*training(ranging(size=(1, 7))))
    assert "Choose at least one column" in send(*corrected(page, "norms", size="")).text


def test_another_column_of_words_takes_over(send):
    page = send(*training("word,parola,size\ncat,gatto,1\ndog,cane,7"))
    assert "Columns: parola (word), size" in send(*corrected(page, "norms", parola="word")).text


def test_a_wrong_sheet_can_be_undone(send):
    page = send(*training((CASES / "norms_codebook_first.xlsx").read_bytes()))
    page = send(*corrected(page, "norms", fields={"sheet": "Definitions"}))
    assert "needs a header row" in page.text and "The item that was rated" in page.text
    assert "Read 12 words" in send(*corrected(page, "norms", fields={"sheet": "DATA"})).text


def test_a_file_that_cannot_be_read_can_be_replaced(send):
    page = send(*training(b"PK\x03\x04"))
    assert "mine.csv is damaged" in page.text
    better = file(ranging(size=(1, 7)), "better.csv")
    assert (
        "20 words from better.csv" in send(*corrected(page, "norms", fields={"file": better})).text
    )
    assert [path.name for path in Job.objects.get().uploads.glob("*/*")] == ["better.csv"]


def test_lists_with_one_name_are_told_apart(send, model):
    lists = {
        "seeds": file("table\nqueen"),
        "real_words": file("id,english,other\n1,cat,gatto\n2,dog,cane"),
    }
    page = send(reverse("pools:new"), FORM | lists)
    assert "2 words from mine.csv" in page.text
    page = send(*corrected(page, "real_words", other="word"))
    assert page.context["forms"]["real_words"].reading.columns[-1].name == "other"
    assert "from real_words-mine.csv" in page.text


@pytest.mark.parametrize(
    ("text", "answer", "words"),
    [
        ("blick,wug\ndax,fep\ntoma,zav", {"more-every_cell": "on"}, 6),
        ("Kunst\nblick\nwug\ndax\nfep", {}, 5),
        ("Kunst\nblick\nwug\ndax\nfep", {"header": "on"}, 4),
    ],
)
def test_a_question_about_a_list_is_answered(send, text, answer, words):
    page = send(reverse("models:score"), {"model": "nonces", "file": file(text)})
    assert "a header?" in page.context["found"].problem
    assert f"Read {words} words" in send(*corrected(page, "words", fields=answer)).text


def test_a_question_about_the_language_is_answered_and_the_model_follows(send):
    italian = "della\nperché\nanche\nquesto\nquando\nsempre\nquello\ngiorno\nqualcosa\nancora"
    page = send(reverse("pools:new"), FORM | {"model": "", "lexicon": file(italian)})
    assert "looks Italian" in page.text and "Language of the words" in page.text
    url, data = corrected(page)
    assert ">Make the pool</button>" in send(url, data | {"language": "Italian"}).text
    params = Job.objects.get().params
    assert (params["language"], params["model"], params["name"]) == (
        "it",
        "multilingual",
        "my-pool",
    )


def test_with_no_file_there_is_nothing_to_show(client, user):
    client.post(reverse("models:train"), {"name": "mine", "recipe": "paper"})
    assert Job.objects.get().work == "train"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("how", ["discarded", "left"])
def test_an_upload_is_its_senders_alone_and_is_not_kept(client, admin_client, send, how):
    page = send(*training("word,size\n<i>secret,1\nb,7"))
    assert "&lt;i&gt;secret" in page.text
    job, url = Job.objects.get(), page.request["PATH_INFO"]
    assert job.personal and "secret" not in str(Job.objects.values().get())
    assert admin_client.get(url).status_code == admin_client.post(url).status_code == 404
    if how == "discarded":
        client.post(reverse("jobs:discard", args=[job.pk]))
    else:
        Job.objects.update(ended_at=timezone.now() - timedelta(hours=25))
        sweep()
    assert not list((home() / "jobs").iterdir())
    assert client.post(*corrected(page)).url == job.get_absolute_url()
    assert Job.objects.get().state == "removed"


def test_in_a_phones_browser(browser, live):
    live.skip_demo()
    live.serve()
    page = browser.new_context(viewport={"width": 375, "height": 700}).new_page()
    page.set_default_timeout(60_000)
    page.goto(f"{live.url}/admin/phonesthemes/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(live.password)
    page.get_by_role("button", name="Sign in").click()
    norms = {"name": "mine.csv", "mimeType": "text/csv", "buffer": UNCLEAR.encode()}
    page.locator("[name=norms]").set_input_files(norms)
    page.get_by_role("button", name="Find phonesthemes").click()

    page.get_by_label("Scale of arousal").fill("nine")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    expect(page.get_by_label("Scale of word")).to_be_hidden()
    page.get_by_role("button", name="Read again").click()
    expect(page.get_by_label("Scale of arousal")).to_be_focused(timeout=60_000)
    page.get_by_label("Scale of arousal").fill("1-9")
    page.keyboard.press("Enter")
    page.get_by_text("arousal (rating, 1 to 9)").wait_for()

    with page.expect_navigation():
        page.get_by_role("button", name="Read again").click()
    page.get_by_role("button", name="Find phonesthemes").click()
    page.get_by_text("No beginning or ending is shared").wait_for()
