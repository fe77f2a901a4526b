import pandas as pd
import pytest

from predictor.sense.models.store import FOR_OTHER_LANGUAGES, MODELS
from predictor.sense.nonces.filters import rejections
from predictor.sense.phonesthemes.families import one_per_family
from predictor.sense.phonesthemes.forms import Form, Shapes
from predictor.sense.pools.giveaways import plain_marks, spelled_inside
from predictor.sense.pools.recalling import _familiar, _stored, rated_familiar_words
from predictor.sense.questions.measures import with_measures
from predictor.sense.words.languages import LANGUAGES

ITALIAN = LANGUAGES["it"]


@pytest.mark.parametrize(
    ("code", "word"),
    [("de", "musik"), ("es", "música"), ("fr", "musique"), ("it", "musica"), ("nl", "muziek")],
)
def test_the_shipped_ratings_are_the_shipped_models(code, word):
    assert (
        _stored(LANGUAGES[code])["fingerprint"] == MODELS.read(FOR_OTHER_LANGUAGES)["fingerprint"]
    )
    assert rated_familiar_words(LANGUAGES[code])["auditory"].rank(pct=True)[word] > 0.95


def test_a_word_is_read_for_the_words_of_its_own_language():
    familiar = _familiar(ITALIAN)
    inside = {familiar.words[at] for at in spelled_inside(["rumorello"], familiar)[1]}
    assert "rumore" in inside and "hello" not in inside


def test_a_part_of_the_body_is_a_giveaway_though_the_model_misses_it():
    familiar, words = _familiar(ITALIAN), ["piedozzo", "gambirlo", "fluspo"]
    marks = plain_marks(spelled_inside(words, familiar), words, familiar)
    assert marks[:, familiar.dimensions.index("foot_leg")].tolist() == [True, True, False]


def test_a_whole_english_word_is_no_nonce_word_in_german():
    assert rejections(["unwell", "unwelm"], ["haus"], LANGUAGES["de"]).index.tolist() == ["unwell"]


def test_a_studys_measures_are_in_its_language():
    words = ["rumorello", "tavolesco"]
    design = pd.DataFrame({"modality": ["auditory", "auditory", "head"], "rating": 0.5})
    found = with_measures(design.assign(word=[*words, "nusprils"]), {"language": "it"})
    assert found["resemblance"][0] > found["resemblance"][1]
    assert found["old20"][2] > found["old20"][0]
    assert not found.filter(like="spelling").size


def test_families_and_forms_follow_the_language():
    words = ["gatto", "gattino", "gattone", "gamba"]
    assert one_per_family(words, False, ITALIAN) == ["gamba", "gatto"]
    assert Shapes(ITALIAN).edge("gatto", ending=True) == "atto"
    for code, form, pair in [("es", "/-aɾa/", ["cara", "gata"]), ("fr", "/-ɔ̃/", ["bon", "beau"])]:
        heard = Shapes(LANGUAGES[code], phonemic=True)
        assert heard.carrying(Form.parse(form, LANGUAGES[code]), heard.of(pair)) == [True, False]
