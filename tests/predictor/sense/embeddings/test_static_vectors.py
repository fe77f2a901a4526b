import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from predictor.sense.embeddings.static_vectors import StaticVectors
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import listening


def as_text(vectors, end="\n"):
    return "".join(f"{word} {' '.join(map(repr, v))}{end}" for word, v in vectors.items()).encode()


def as_binary(vectors, end):
    return b"".join(
        f"{w} ".encode() + np.array(v, "<f4").tobytes() + end for w, v in vectors.items()
    )


def read(content):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "vectors").write_bytes(content)
        return StaticVectors.read(Path(folder) / "vectors")


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.dictionaries(
        st.text("abé1-", min_size=1, max_size=4),
        st.lists(st.floats(-8, 8, width=32), min_size=3, max_size=3),
        min_size=1,
    )
)
def test_every_form_of_file_gives_the_same_vectors(vectors):
    header = f"{len(vectors)} 3\n".encode()
    for content in (
        as_text(vectors),
        b"\xef\xbb\xbf" + as_text(vectors, "\r\n\r\n"),
        header + as_text(vectors, " \n"),
        header + as_binary(vectors, b"\n"),
        header + as_binary(vectors, b""),
    ):
        assert read(content).embed(list(vectors))[:, 0].tolist() == list(vectors.values())


def test_phrases_capitals_and_missing_words():
    vectors = read(b"Ice 9 9\nice 1 2\ncream 3 4\nParis 5 6\n. . . 7 8\n")
    np.testing.assert_array_equal(
        vectors.embed(["ice", "ice cream", "paris", "ice lolly", "lolly"])[:, 0],
        [[1, 2], [2, 3], [5, 6], [np.nan] * 2, [np.nan] * 2],
    )


@pytest.mark.parametrize("blank", [b"  0.7 8\n", "\u00a0 7 8\n".encode()])
@pytest.mark.parametrize(
    "form", [b"3 2\nice 1 2\n%b9 3 4", b"3 2\n%bice 1 2\n9 3 4", b"%b9 3 4\nice 1 2"]
)
def test_an_entry_whose_word_is_blank_is_skipped_and_counted(form, blank):
    heard = []
    with listening(heard.append):
        assert read(form % blank).embed(["ice", "9"])[:, 0].tolist() == [[1, 2], [3, 4]]
    assert (heard[0].kept, heard[0].left_out) == (2, {"whose word is blank": 1})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"word,visual\nsun,5\n", "entry 1 is not a word followed by"),
        (b"a 1 2 3\nb 1 2\n", "entry 2 is not"),
        (b"a 1 2\nb 1 2 3\n", "entry 2 is not"),
        (b"a 1 2\nb nan 2\n", "entry 2 is not"),
        (b"2 3\n" + as_binary({"a": [1, 2, 3], "b": [4, 5, 6]}, b"")[:-2], "ends after 1 of its 2"),
    ],
)
def test_a_broken_file_gets_a_message_and_stores_nothing(content, message, tmp_path):
    with pytest.raises(SenseError, match=message):
        read(content)
    assert list(tmp_path.glob("home/vectors/*")) == []
