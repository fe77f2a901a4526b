"""From a language's word lists to a draft, and what is said of the checks that were made."""

import html
from itertools import islice

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from analysis.planning.preregistration import preregistration
from analysis.report.materials import materials
from analysis.report.references import MULTILINGUAL_ENCODER, cited_in
from predictor.models import Job
from predictor.sense import Sources, build_pool, find_candidates, load_model, pool_in
from predictor.sense.errors import SenseError
from predictor.sense.pools import providing
from predictor.sense.pools.pool import load_pool
from predictor.sense.pools.store import POOLS
from predictor.sense.words import lexicon
from predictor.sense.words.languages import LANGUAGES
from predictor.stimuli import design_table
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Role
from tests.helpers import run
from tests.predictor.toy import store_toy_model, toy_words, write_list

pytestmark = pytest.mark.django_db

SMALL = ["--questions", "1", "--targets", "1", "--distractors", "1"]
FORM = {"slug": "mio", "language": "it", "preset": "matched", "seed": 0, "title": "Mio"}
FORM |= {"questions": 1, "per_participant": 1, "targets": 1, "distractors": 1}


@pytest.fixture
def short_lists(own_home, monkeypatch):
    """Italian has only its commonest words, and its pool is small."""
    frequencies, dictionary = lexicon._installed(LANGUAGES["it"])
    common = dict(islice(frequencies.items(), 2000))
    lists = common, {word: 1 for word in common if word in dictionary}
    monkeypatch.setattr(lexicon, "_installed", lambda language: lists)
    monkeypatch.setattr(providing, "USUAL_BUDGET", 600)
    lexicon.familiar_words.cache_clear()
    yield
    lexicon.familiar_words.cache_clear()


@pytest.fixture
def any_language(own_home, tmp_path, monkeypatch):
    """A toy stands in for the multilingual model."""
    monkeypatch.setattr("predictor.sense.models.store.FOR_OTHER_LANGUAGES", "toy")
    return store_toy_model(tmp_path, language="mul", test={"overall": {"model": {"mse": 0.1}}})


def methods_of(study):
    return " ".join(materials(study.stimuli.provenance, design_table(study.stimuli, details=True)))


def own_pools():
    return list(POOLS.own_folders())


def test_the_first_design_makes_the_pool_and_the_next_shares_it(short_lists, any_language):
    assert "Made the pool italian" in run("design", "uno", "--language", "it", *SMALL).err
    run("design", "due", "--language", "Italian", *SMALL, "--seed", "1")
    assert own_pools() == ["italian"] and pool_in("it").name == "italian"
    study, pool = Study.objects.get(slug="due"), load_pool("italian")
    assert (study.language, study.stimuli.provenance["language"]) == ("it", "it")
    assert set(pool.table["seed_word"]) <= set(lexicon.installed_lexicon("it").words)
    assert set(pool.recalls.stack()) <= {"", *lexicon.familiar_words(LANGUAGES["it"])}

    first = design_table(study.stimuli).word[0]
    run("veto", "due", first)
    words = set(design_table(Study.objects.get(slug="due").stimuli).word)
    assert first not in words and words <= set(pool.table["word"])

    told = methods_of(study)
    assert "The language of the nonce words was Italian." in told
    assert "offensive Italian terms was made by a language model" in told
    assert "no check" not in told
    assert "pages are in Italian. The software’s own texts were" in preregistration(study).text
    assert "the offensive" in run("why", "zorcazzo", "--pool", "italian").out


def test_the_admin_does_it_in_one_job(client, user, run_jobs, short_lists, any_language):
    client.post("/admin/design/", FORM)
    assert Job.objects.get().lane == Job.Lane.LONG
    run_jobs()
    assert Job.objects.get(parent=None).result["url"] == "/admin/studies/mio/stimuli/"
    page = client.get("/admin/studies/mio/stimuli/").text
    assert "different words in Italian" in page and "not by native speakers" in page
    client.post("/admin/design/", FORM | {"slug": "tuo"})
    assert Job.objects.get(title="Design tuo").lane == Job.Lane.QUICK
    refused = client.post("/admin/design/", FORM | {"slug": "suo", "pool": "shipped"})
    assert "is in English, not Italian" in refused.text


def test_forms_are_tested_on_words_of_the_language(short_lists, any_language):
    run("design_forms", "forme", "loud:tr-", "--language", "it", *SMALL)
    study = Study.objects.get(language="it")
    design = design_table(study.stimuli, details=True)
    assert design["word"].str.startswith("tr").tolist() == (design["role"] == "target").tolist()
    assert set(design["seed_word"]) <= set(lexicon.familiar_words(LANGUAGES["it"]))


def test_the_real_model_is_cited_with_its_limit(short_lists, encoders):
    run("design", "vero", "--language", "it", "--modalities", "auditory", *SMALL)
    told = methods_of(Study.objects.get())
    assert "the English Lancaster Sensorimotor Norms" in told and "untested on nonce words" in told
    assert MULTILINGUAL_ENCODER in cited_in(told)
    assert load_pool("italian").provenance["screened"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("design x --language it --pool shipped", "shipped is in English, not Italian"),
        ("design x --language it --model nonces", "Choose from: multilingual"),
        ("design x --language ru", "First make a pool"),
        ("design x --language klingonese", "names no language"),
        ("design_forms x head:gl- --language de --model words", "Choose from: multilingual"),
        ("pool x --language fr --words-from shipped", "shipped is in English, not French"),
        ("pool x --language fr --model paper", "Choose from: multilingual"),
        ("why blorp --language nl --pool shipped", "shipped is in English, not Dutch"),
        ("why кошкан", "Cyrillic script, and English is not"),
        ("phonesthemes --language es", "Give norms for words in Spanish"),
    ],
)
def test_english_never_stands_in(own_home, command, message):
    with pytest.raises(CommandError, match=message):
        run(*command.split())
    assert not own_pools() and not Study.objects.exists()


def test_a_notebook_cannot_mix_languages_either(short_lists, tmp_path):
    italian = write_list(tmp_path / "parole.txt", lexicon.installed_lexicon("it").words)
    with pytest.raises(SenseError, match=r"parole\.txt looks Italian, not English"):
        find_candidates(Sources(lexicon=italian))
    own = write_list(tmp_path / "mie.txt", ["frambolizzo"])
    with pytest.raises(SenseError, match="Choose from: multilingual"):
        build_pool(find_candidates(Sources(candidates=own, language="it")), load_model("nonces"))


def test_checks_that_a_language_lacks_are_named_and_never_claimed(
    client, user, any_language, tmp_path
):
    words = write_list(tmp_path / "words.txt", toy_words(300))
    options = ["--language", "mis", "--lexicon", words, "--max-letters", 20]
    made = run("pool", "own", *options, "--per-seed", 3).err
    record = POOLS.read("own")
    assert list(record["funnel"]["removed"]) == ["one edit", "length", "odd spelling"]
    assert not record["real_words"] and "resemblance_limit" not in record

    designed = run("design", "own", "--pool", "own", *SMALL).out
    study = Study.objects.get()
    study.memberships.create(user=user, role=Role.OWNER)
    pages = (client.get(url).text for url in ("/admin/pools/own/", "/admin/studies/own/stimuli/"))
    told = methods_of(study)
    for text in (made, designed, *map(html.unescape, pages), told, preregistration(study).text):
        assert "homophones; offensive words; sounds that are hard to say; giveaways" in text
    for claim in ("offensive ones", "sounding like", "sharing a stem", "clusters", "or held"):
        assert claim not in told
    design = design_table(study.stimuli, details=True)
    assert not {"giveaway", "resemblance"} & set(design)
    said = run("why", design.word[0], "--pool", "own")
    assert said.out.endswith("is in the pool.\n") and "Not checked" in said.err


def test_the_pool_form_follows_the_language(admin_client, own_home):
    form = {"name": "mine", "per_seed": 10, "seed": 0, "preset": "default"}

    def errors(**more):
        return list(admin_client.post("/admin/pools/new", form | more).context["form"].errors)

    assert errors(language="Russian") == ["lexicon"]
    assert errors(language="it", model="nonces") == ["model"]
    assert errors(language="it", words_from="shipped") == errors(language="?") == ["language"]
    lexicon = SimpleUploadedFile("ru.txt", "кошка\nсобака".encode())
    admin_client.post("/admin/pools/new", form | {"language": "Russian", "lexicon": lexicon})
    params = Job.objects.get().params
    assert (params["language"], params["model"]) == ("ru", "multilingual")
