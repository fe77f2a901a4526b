import io

import pandas as pd
import pytest
from django.core.management import CommandError
from django.urls import reverse

from analysis.people.rehearsing import simulate
from harness.studies import make_study
from predictor.models import Job
from predictor.sense import compose_design, load_model, load_pool
from predictor.sense.models.store import MODELS
from predictor.sense.pools.pool import Pool
from sense_study.survey.models import Study
from sense_study.survey.studies.access import COMMAND_LINE, Role
from tests.analysis.helpers import analyze
from tests.helpers import run
from tests.predictor.toy import toy_words

pytestmark = pytest.mark.django_db
WORDS = toy_words(60, seed=5)


@pytest.fixture
def rehearsed(model):
    design = compose_design(WORDS, "scale", {"loud": "How loud?", "round": "How round?"})
    study = make_study("secret-name", design=design, questions_per_participant=60)
    simulate(study, COMMAND_LINE, 6, effect=0.9, predictor="length")
    return study


@pytest.fixture
def answered(rehearsed):
    rehearsed.participants.update(kind="imported")
    return rehearsed


def test_a_rehearsal_teaches_only_when_asked_and_is_marked(rehearsed, client, user):
    learning = "--study", rehearsed.slug, "--from", "toy"
    with pytest.raises(CommandError, match="no usable answers of real people"):
        run("learn", "next", *learning)
    with pytest.raises(CommandError, match="must say so in its name"):
        run("learn", "next", *learning, "--simulated")

    printed = run("learn", "simulated-next", *learning, "--simulated")

    assert set(pd.read_csv(io.StringIO(printed.out))["data"]) == {"simulated"}
    assert "SIMULATED DATA" in (MODELS.folder("simulated-next") / "curve.svg").read_text()
    page = client.get(reverse("models:detail", args=["simulated-next"]))
    assert "learned from simulated answers" in page.text


def test_only_the_team_sees_what_a_model_learned(answered, client, user, run_jobs):
    url = reverse("explore:learn", args=[answered.slug])
    member = answered.memberships.create(user=user, role=Role.VIEWER)
    assert client.post(url, {"base": "toy"}).status_code == 403
    answered.memberships.update(role=Role.EDITOR)
    assert f'action="{url}"' in client.get(reverse("results:report", args=[answered.slug])).text

    started = client.post(url, {"base": "toy"})
    run_jobs()

    assert Job.objects.get().error == ""
    inside = client.get(started.url, follow=True).text
    assert "secret-name" in inside and "On 60 words" in inside and "data:image/svg" in inside
    assert ">learned</a>" in client.get(url).text
    assert answered.audit_events.get(action="taught a model").detail == "learned"
    member.delete()
    outside = client.get(reverse("models:detail", args=["learned"])).text
    assert not any(fact in outside for fact in ("secret-name", "60 words", "data:image/svg"))
    assert client.get(reverse("models:detail", args=["learned"]) + "curve.svg").status_code == 404
    card = (MODELS.folder("learned") / "card.json").read_text()
    assert "secret-name" in card and not any(text in card for text in ("SIMULATED_", *WORDS))


def test_an_excluded_persons_answers_teach_nothing(answered):
    def learned(name):
        run("learn", name, "--study", answered.slug, "--from", "toy")
        return load_model(name).fingerprint

    everyone, person = learned("everyone"), answered.participants.first()
    answered.participants.filter(pk=person.pk).update(excluded_reason="Careless")
    without = learned("without")
    person.trials.all().delete()
    assert everyone != without == learned("erased")


def test_a_demo_teaches_nothing(answered):
    Study.objects.update(is_demo=True)
    with pytest.raises(CommandError, match="not research"):
        run("learn", "next", "--study", answered.slug, "--from", "toy")


def test_the_next_study_has_none_of_the_words_that_taught_its_model(answered, pool, tmp_path):
    words = toy_words(200, seed=5)
    record = pool.provenance | {"funnel": {"candidates": 200, "removed": {}}}
    Pool(pool.table[:200].assign(word=words), pool.giveaways[:200], record).save("old")
    run("learn", "next", "--study", answered.slug, "--from", "toy")

    run("pool", "new", "--words-from", "old", "--model", "next")
    run(
        "compose",
        "second",
        "--pool",
        "new",
        "--count",
        20,
        "--task",
        "scale",
        "--ask",
        "loud=Loud?",
    )

    new = load_pool("new")
    assert set(new.table["word"]) == set(words) - set(WORDS)
    assert new.provenance["no_real_ratings"] == ["round"] and set(new.recalls["round"]) == {""}
    html, _ = analyze("second", tmp_path / "report")
    assert "fitted to earlier participants’ answers about words that were not used here" in html


def test_the_papers_study_teaches(own_home, encoders, real_data):
    paper = real_data / "paper_study"
    run(
        "import_study",
        "paper",
        "--design",
        paper / "design.csv",
        "--responses",
        paper / "responses.csv",
    )

    table = pd.read_csv(io.StringIO(run("learn", "next", "--study", "paper").out))

    assert list(table)[:4] == ["dimension", "items", "r_before", "r_after"]
    overall = table.iloc[-1]
    assert (overall["dimension"], overall["items"]) == ("all", 113)
    assert overall[["r_before", "ceiling"]].tolist() == pytest.approx([0.577, 0.933], abs=0.002)
    assert overall["gain_low"] > 0.03
    with pytest.raises(CommandError, match="cannot test it"):
        run("compare", "paper", "--model", "next")


def in_language(slug, code, words):
    design = compose_design(words, "scale", {"haptic": "?"})
    study = make_study(slug, design=design, questions_per_participant=60)
    stimuli = type(study.stimuli).objects.filter(pk=study.stimuli.pk)
    stimuli.update(provenance=study.stimuli.provenance | {"language": code})
    simulate(study, COMMAND_LINE, 6, effect=0.9, predictor="length")
    study.participants.update(kind="imported")
    return Study.objects.get(pk=study.pk)


def test_an_italian_study_teaches_an_italian_model(encoders, admin_client, run_jobs):
    study = in_language("prova", "it", [word.replace("a", "à") for word in WORDS])
    for tab in ("learn", "compare"):
        page = admin_client.get(reverse(f"explore:{tab}", args=[study.slug])).text
        assert 'value="multilingual"' in page and 'value="nonces"' not in page
    assert run("compare", "prova").out.splitlines()[1].startswith("multilingual,")

    started = admin_client.post(reverse("explore:learn", args=[study.slug]))
    run_jobs()

    card = load_model("learned").card
    assert (card["language"], card["learned"]["base"]) == ("it", "multilingual")
    page = admin_client.get(started.url, follow=True).text
    assert all(text in page for text in ("Italian", "On 60 words", "untested on nonce words"))


def test_languages_are_never_mixed(answered):
    in_language("prova", "it", WORDS)
    with pytest.raises(CommandError, match="but secret-name is English, prova is Italian"):
        run("learn", "next", "--study", answered.slug, "prova")
    for command in ("learn next --study prova --from toy", "compare prova --model nonces"):
        with pytest.raises(CommandError, match="rates English words, and these are Italian"):
            run(*command.split())


def test_a_model_of_a_studys_own_export_is_not_tested_on_it(answered, tmp_path, monkeypatch):
    monkeypatch.setattr("predictor.sense.models.network.MIN_STEPS", 1)
    norms, vectors = tmp_path / "scores.csv", tmp_path / "own.txt"
    run("export", answered.slug, "--format", "norms", "--out", norms)
    vectors.write_text("".join(f"{word} {len(word)} {n}\n" for n, word in enumerate(WORDS)))
    run("train", "paper", "--norms", norms, "--vectors", vectors, "--name", "echo")

    with pytest.raises(CommandError, match="as answers or as norms, so they cannot test it"):
        run("compare", answered.slug, "--model", "echo")
    with pytest.raises(CommandError, match="already learned from the words"):
        run("learn", "next", "--study", answered.slug, "--from", "echo")
