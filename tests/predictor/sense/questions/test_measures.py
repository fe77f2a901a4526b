import pandas as pd
import pytest

from predictor.sense.modalities import MODALITIES
from predictor.sense.pools.pool import load_pool
from predictor.sense.pools.recalling import resemblances
from predictor.sense.questions.measures import with_measures
from predictor.sense.words.languages import ENGLISH


def design_of(words, dimensions=("auditory", "olfactory"), **columns):
    rows = [(dimension, word) for dimension in dimensions for word in words]
    return pd.DataFrame(rows, columns=["modality", "word"]).assign(**columns)


def test_a_pools_words_get_its_ratings_on_every_dimension():
    pool = load_pool()
    some = pool.table.iloc[::5000]
    design = with_measures(design_of(some["word"], rating=0.5), {"pool": pool.provenance})
    assert design["rating_olfactory"][: len(some)].tolist() == pytest.approx(
        some["olfactory"], 1e-4
    )
    assert not design.filter(like="spelling").size


@pytest.mark.parametrize(
    "pool", [{}, {"name": "gone"}, {"name": "shipped", "model_fingerprint": "x"}]
)
def test_without_their_pool_words_are_rated_by_spelling_under_another_name(pool):
    design = with_measures(design_of(["smelk", "clangle"], rating=0.5), {"pool": pool})
    assert list(design.filter(like="rating_")) == [
        "spelling_rating_auditory",
        "spelling_rating_olfactory",
    ]
    assert design["spelling_rating_auditory"].idxmax() == 1
    assert design["spelling_rating_olfactory"].idxmax() == 0


def test_resemblance_is_to_words_of_the_rows_own_modality():
    found = with_measures(design_of(["Nusprils", "hularing"])).set_index(["modality", "word"])
    assert found["resemblance"].groupby("modality").idxmax().str[1].to_dict() == {
        "auditory": "hularing",
        "olfactory": "Nusprils",
    }


def test_resemblance_agrees_with_the_pools_which_comes_from_peoples_norms():
    pool = load_pool()
    words = pool.table["word"].iloc[::100]
    ours = resemblances(words.tolist(), ENGLISH).reindex(words).set_axis(words.index)
    assert ours.corrwith(pool.resemblance)[list(MODALITIES)].min() > 0.6


def test_her_own_columns_are_kept_whatever_their_case():
    design = design_of(["bouba", "kiki"], ["size"], OLD20=[7, 8], Length=["long", "short"])
    assert list(with_measures(design)) == [*design, "bigram"]


@pytest.mark.parametrize(
    "design",
    [design_of(["dam.wav", "12"]), design_of(["round", "spiky"], picture="a.png")],
)
def test_only_written_words_are_measured(design):
    assert list(with_measures(design)) == list(design)


def test_an_unknown_language_gets_no_english_measures():
    design = design_of(["bouba", "kiki"])
    assert list(with_measures(design, {"language": "xx"})) == [*design, "length"]


def test_measures_are_kept_for_the_same_words_alone(monkeypatch):
    words = ["nusprils", "hularing", "table"]
    first = with_measures(design_of(words))
    assert (
        first["old20"][:3].tolist()
        == with_measures(design_of(words[::-1]))["old20"][2::-1].tolist()
    )
    for name in ("installed_lexicon", "resemblances"):
        monkeypatch.delattr(f"predictor.sense.questions.measures.{name}")
    pd.testing.assert_frame_equal(with_measures(design_of(words)), first)
