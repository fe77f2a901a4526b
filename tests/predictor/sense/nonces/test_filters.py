from hypothesis import given
from rapidfuzz.distance import Levenshtein

from predictor.sense.nonces.filters import rejections, within_one_edit
from predictor.sense.words.languages import ENGLISH
from tests.predictor.toy import word_lists


@given(word_lists, word_lists)
def test_one_edit_agrees_with_levenshtein(words, real_words):
    expected = {}
    for word in words:
        nearest = min(real_words, key=lambda real: Levenshtein.distance(word, real))
        if Levenshtein.distance(word, nearest) <= 1:
            expected[word] = nearest
    assert within_one_edit(words, real_words) == expected


def test_each_filter_names_its_evidence():
    words = ["table", "tabel", "tible", "jumpful", "kwean", "blorfuck", "drovelt"]
    rejected = rejections(words, ["table", "jumping", "queen"], ENGLISH)
    assert list(rejected.itertuples(name=None)) == [
        ("table", "one edit", "table"),
        ("tible", "one edit", "table"),
        ("jumpful", "shared stem", "jumping"),
        ("tabel", "homophone", "table"),
        ("kwean", "homophone", "queen"),
        ("blorfuck", "offensive", "fuck"),
    ]
