import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from predictor.sense.models.evaluation import evaluate, nearest_neighbours
from predictor.sense.models.heads import FormHead
from tests.predictor.toy import WORDS


@given(st.integers(0, 1000), st.integers(3, 40))
def test_errors_and_paired_tests_match_scipy(seed, words):
    truth, baseline, knn, model = np.random.default_rng(seed).random((4, words, 2))
    result = evaluate(truth, baseline, knn, model, ["a", "b"])
    ours, rival = (model - truth) ** 2, (knn - truth) ** 2
    for row, x, y in [
        (result["dimensions"]["b"], rival[:, 1], ours[:, 1]),
        (result["overall"], rival.mean(1), ours.mean(1)),
    ]:
        t, p = stats.ttest_rel(x, y)
        expected = {"mse": x.mean(), "se": stats.sem(x), "t": t, "p": p}
        assert row["knn"] == pytest.approx(expected, rel=1e-5)
        assert row["model"] == pytest.approx({"mse": y.mean(), "se": stats.sem(y)}, rel=1e-5)


def test_equal_errors_have_no_t():
    same = np.zeros((3, 1))
    result = evaluate(same, same, same, same, ["a"])
    assert result["overall"]["baseline"] == {"mse": 0, "se": 0, "t": None, "p": None}


def test_neighbours_are_the_five_most_similar_weighted_by_similarity():
    rng = np.random.default_rng(0)
    train, ratings, test = (
        rng.normal(size=(200, 8)),
        rng.random((200, 3)),
        rng.normal(size=(600, 8)),
    )
    similarity = test @ train.T / np.outer(*(np.linalg.norm(x, axis=1) for x in (test, train)))
    weights = np.where(similarity >= np.sort(similarity)[:, [-5]], similarity, 0)
    expected = weights @ ratings / weights.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(nearest_neighbours(train, ratings, test), expected)


def test_the_form_head_matches_scikit_learn():
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import Ridge

    ratings = np.array([[0.2 + 0.6 * word.startswith("s"), word.count("a") / 2] for word in WORDS])
    head = FormHead.fit(WORDS[::2], ratings[::2], WORDS[1::2], ratings[1::2])
    tf_idf = TfidfVectorizer(
        analyzer="char_wb", ngram_range=(2, 5), min_df=2, strip_accents="unicode"
    )
    peer = Ridge(head.spec["penalty"]).fit(tf_idf.fit_transform(WORDS[::2]), ratings[::2])
    new = ["salamala", "bíni tupa", "xyzzy"]
    expected = peer.predict(tf_idf.transform(new)).clip(0, 1)
    np.testing.assert_allclose(head.predict(new), expected, atol=2e-3)
