import zlib
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
from django.core.management import CommandError
from rapidfuzz.distance import Levenshtein

from predictor.sense.modalities import MODALITIES
from predictor.sense.models.model import Model
from predictor.sense.pools.pool import load_pool
from predictor.sense.selection.size import sized
from predictor.sense.words.lexicon_file import read_lexicon
from predictor.stimuli import design_table
from sense_study.survey.models import Study
from tests.helpers import run
from tests.predictor.sense.selection.pools import assert_matched, make_pool

pytestmark = pytest.mark.django_db

SMALL = ["--questions", "1", "--targets", "2", "--distractors", "2"]


class Lottery:
    """A model that needs no encoder, and by which no real word gives anything away."""

    name, fingerprint, dimensions = "lottery", "1", ("calm", "lively")
    lessons, taught_by, card = (), Model.taught_by, {}

    def rate(self, words, progress):
        draws = [np.random.default_rng(zlib.crc32(word.encode())).random(2) for word in words]
        return 0.5 * np.array(draws)


@pytest.fixture
def lottery(monkeypatch):
    for module in ("predictor.sense.models.model", "predictor.sense.pools.providing"):
        monkeypatch.setattr(f"{module}.load_model", lambda name: Lottery())
    cards = SimpleNamespace(read=lambda name: {"dimensions": Lottery.dimensions, "encoders": [{}]})
    for module in ("predictor.sense.models.store", "predictor.sense.pools.wanted"):
        monkeypatch.setattr(f"{module}.MODELS", cards)


def test_the_shipped_pool_gives_a_matched_study_with_enough_power():
    said, settings = run("design", "first").out, sized(MODALITIES)
    assert f"With 300 people, {settings.questions} questions per modality give 8" in said
    study = Study.objects.get(slug="first", state="draft", questions_per_participant=2)
    design = design_table(study.stimuli)
    assert len(design) == 77 * settings.questions
    assert_matched(design, load_pool(), settings)
    assert min(Levenshtein.distance(*pair) for pair in combinations(design.word, 2)) > 1


def test_a_small_pool_gives_fewer_questions_unless_they_were_asked_for(own_home):
    make_pool(150).save("small")
    options = ["--pool", "small", "--people", "900", "--targets", "1", "--distractors", "2"]
    said = run("design", "few", *options).out
    record = Study.objects.get().stimuli.provenance
    wanted, got = record["planned"]["questions"], record["settings"]["questions"]
    assert f"could not supply {wanted} questions per modality. With 900 people, {got} q" in said
    with pytest.raises(CommandError, match="Use a larger pool"):
        run("design", "many", *options, "--questions", str(wanted))


def test_settings_and_a_veto(stored_pool):
    options = ["--pool", "made-up", "--preset", "paper", "--seed", "3"]
    run("design", "own", *options, "--modalities", "Foot/leg,haptic", *SMALL)
    study = Study.objects.get(questions_per_participant=1)
    design = design_table(study.stimuli)
    assert list(design.modality) == ["foot_leg"] * 4 + ["haptic"] * 4
    assert (study.stimuli.provenance["preset"], study.stimuli.provenance["seed"]) == ("paper", 3)
    said = run("veto", "own", design.word[0].upper()).out
    assert said == f"In Q1.1, {design_table(study.stimuli).word[0]} replaces {design.word[0]}.\n"


@pytest.mark.parametrize("preset", ["matched", "paper"])
def test_earlier_studies_words_stay_out_even_after_a_veto(stored_pool, preset):
    def words(slug):
        return list(design_table(Study.objects.get(slug=slug).stimuli).word)

    options = ["--pool", "made-up", "--preset", preset, *SMALL]
    run("design", "a", *options)
    run("design", "b", *options, "--exclude-study", "a")
    run("design", "--exclude-study", "a", "--exclude-study", "b", "c", *options)
    run("veto", "c", words("c")[0])
    earlier = words("a") + words("b")
    assert Study.objects.get(slug="c").stimuli.provenance["excluded"] == sorted(set(earlier))
    assert min(Levenshtein.distance(new, old) for new in words("c") for old in earlier) > 2


def test_another_model_rates_the_pools_words(stored_pool, lottery):
    run("design", "again", "--pool", "made-up", "--model", "lottery", *SMALL)
    stimuli, pool = Study.objects.get().stimuli, load_pool("again")
    assert list(pool.table.word) == list(stored_pool.table.word)
    assert (stimuli.provenance["model"], stimuli.provenance["pool"]["name"]) == ("lottery", "again")
    rows = design_table(stimuli).query("modality == 'calm'")
    assert list(rows.rating) == pytest.approx(Lottery().rate(rows.word, None)[:, 0])


def test_candidates_are_filtered_and_rated(own_home, pool, lottery, tmp_path, monkeypatch):
    file = tmp_path / "words.txt"
    file.write_text("\n".join(pool.table.word[-30:]))
    lexicon = read_lexicon(file)  # the installed lists take seconds to transcribe
    module = "predictor.sense.nonces.candidates"
    monkeypatch.setattr(f"{module}.installed_lexicon", lambda language: lexicon)
    monkeypatch.setattr(f"{module}.installed_real_words", lambda language: ["window"])
    file.write_text("\n".join([*pool.table.word[:400], "window", "windox"]))
    run("design", "listed", "--candidates", str(file), *SMALL)
    rated = set(load_pool("listed").table.word)
    assert set(design_table(Study.objects.get().stimuli).word) < rated <= set(pool.table.word[:400])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a b"], "cannot name a study"),
        (["new", "--pool", "none"], "no pool named 'none'"),
        (["new", "--model", "none"], "no model named 'none'"),
        (["new", "--exclude-study", "none"], "no study named 'none'"),
        (["new", "--people", "0"], "1 to 1,000,000 people"),
        (["new", "--questions", "0"], "1 to 50 questions"),
        (["new", "--modalities", "smell"], "no modality 'smell'"),
    ],
)
def test_a_mistake_gets_one_message_and_no_study(arguments, message):
    with pytest.raises(CommandError, match=message):
        run("design", *arguments)
    assert not Study.objects.exists()
