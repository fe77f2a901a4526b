import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.sense.errors import SenseError
from predictor.sense.files.downloads import file_hash
from predictor.sense.words.languages import ENGLISH
from predictor.sense.words.lexicon import MOBY, WUGGY, Lexicon, installed_lexicon
from predictor.sense.words.lexicon_file import read_lexicon
from tests.predictor.toy import write_list

ONSETS = ["", "b", "bl", "ch", "d", "k", "l", "m", "n", "p", "pl", "r", "s", "t", "tr"]
syllabify = ENGLISH.syllabifier([f"{onset}at" for onset in ONSETS])


@pytest.mark.parametrize(
    "expected",
    [
        "str:ea:m", ":a:", "qu:i:ck", "b:ui:ld", "g:u:i", "k:e:y", ":ey:e", "t:io:n",
        "ci:ou:s", "y:e:s", "m:y:th", "f:ê:te", "b:a:se", "nth::",
    ],
)  # fmt: skip
def test_segments_follow_wuggys_rule(expected):
    syllable = expected.replace(":", "")
    assert ":".join(Lexicon([], {syllable: (syllable,)}).segments(syllable)) == expected


@pytest.mark.parametrize(
    "expected",
    [
        "com-plete", "ta-ble", "bat-tles", "jumped", "want-ed", "run-ning", "na-tion",
        "box-es", "base-ment", "pock-et", "mis-tress", "hap-pi-er", "mil-lion", "the", "nth",
    ],
)  # fmt: skip
def test_syllables_of_english_words(expected):
    assert "-".join(syllabify(expected.replace("-", ""))) == expected


@given(st.text("abcdeilmnostuyéж", min_size=1, max_size=14))
def test_syllables_lose_no_letter_and_are_never_empty(word):
    syllables = syllabify(word)
    assert "".join(syllables) == word
    assert all(syllables)


@pytest.mark.parametrize(
    "text",
    [
        "abacus\tab-a-cus\t0.45\nnull\tnull\t1.5\na/c\ta/c\t0\n",
        "Word;Syllables;Frequency\r\nABACUS;AB-A-CUS;0,45\r\n\r\nNull;Null;1,5\r\n",
        "abacus,ab-a-cus\nnull,null\n",
        "syllables,lemma,word\nab-a-cus,abacus,abacus\nnull,null,null\n",
        "My lexicon\n\nabacus\tab-a-cus\t0.45\nnull\tnull\t1.5\n",
        "abacus ab-a-cus 0.45\nnull null 1.5\n",
    ],
)
def test_a_lexicon_keeps_the_syllables_that_it_is_given(tmp_path, text):
    (tmp_path / "lexicon.txt").write_bytes(text.encode())
    lexicon = read_lexicon(tmp_path / "lexicon.txt")
    assert lexicon.words == ["abacus", "null"]
    assert lexicon.syllables("abacus") == ("ab", "a", "cus")


@pytest.mark.parametrize(
    "text",
    [
        "Banana\nnan\nbanana\nice cream\n",
        "word,frequency\nbanana,3\nnan,1\n",
        "word,lemma\nbanana,banana\nnan,nan\n",
    ],
)
def test_a_plain_list_is_syllabified(tmp_path, text):
    (tmp_path / "list.csv").write_text(text)
    lexicon = read_lexicon(tmp_path / "list.csv")
    assert lexicon.words == ["banana", "nan"]
    assert lexicon.syllables("banana") == ("ba", "na", "na")


def test_a_lexicon_without_words_is_refused(tmp_path):
    with pytest.raises(SenseError, match=r"numbers\.txt holds no words"):
        read_lexicon(write_list(tmp_path / "numbers.txt", ["1", "2"]))


def test_the_installed_lexicon_is_common_english():
    words = installed_lexicon().words
    assert len(words) == 60_000
    assert {"whisper", "dominant", "tables"} <= set(words)


def test_the_checksums_are_those_of_the_real_files(real_data):
    assert [file_hash(real_data / each.filename) for each in (WUGGY, MOBY)] == [
        WUGGY.sha256,
        MOBY.sha256,
    ]
