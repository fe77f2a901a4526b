import json
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading, Unclear, listening
from predictor.sense.files.roles import TableFile
from predictor.sense.files.word_lists import read_words
from predictor.sense.nonces.source_files import read_candidates, read_real_words, read_seeds
from predictor.sense.words.lexicon_file import read_lexicon
from tests.predictor.sense.files.saving import SAVES, as_workbook, save
from tests.predictor.sense.files.shapes import (
    CUTS,
    NONCE_SHAPES,
    NONCES,
    REAL_SHAPES,
    WORDS,
    shaped,
)


@pytest.fixture
def file(tmp_path):
    return lambda text, **answers: TableFile(save(tmp_path, text.encode()), **answers)


@pytest.mark.parametrize("shape", REAL_SHAPES)
def test_published_lists_of_real_words(file, shape):
    path = file(REAL_SHAPES[shape])
    assert read_lexicon(path).words == read_real_words(path) == WORDS


@pytest.mark.parametrize("shape", NONCE_SHAPES)
def test_published_lists_of_nonce_words(file, shape):
    table, _ = read_candidates(file(NONCE_SHAPES[shape]))
    assert list(table["word"]) == NONCES
    assert list(table["seed_word"]) == (WORDS if shape.startswith(("Wuggy", "our")) else NONCES)


@pytest.mark.parametrize("shape", ["Lexique", "CELEX", "Wuggy's lexicon"])
def test_published_syllables_are_kept(file, shape):
    assert list(map("-".join, read_lexicon(file(REAL_SHAPES[shape])).given.values())) == CUTS


def test_syllables_may_lack_accents_and_mark_compounds(file):
    rows = "canción\tcan-ci-on\t<1\ntöötuba\ttöö_tu-ba\t2\nveía\tve-i-a\t1\ncasa\tme-sa\t3"
    lexicon = read_lexicon(file(rows))
    assert list(map("-".join, lexicon.given.values())) == ["can-ci-ón", "töö-tu-ba", "ve-í-a"]
    assert lexicon.reading.notes == ["Cut by rule, as their syllables do not spell them: 1."]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a, b, c\nd, e, f", "a|b|c|d|e|f"),
        ("Cat,dog,hen\ncow,owl,bee,ant", "Cat|dog|hen|cow|owl|bee|ant"),
        (NONCE_SHAPES["ids first"], "|".join(NONCES)),
        ("the 9\nice cream 7\nword 5\ncat 2", "the|ice cream|word|cat"),
        ("dog,noun\nword,noun\ncat,noun", "dog|word|cat"),
        ("bouba bouba\nkiki kiki", "bouba bouba|kiki kiki"),
        ("catch 22\nice cream\ncat", "catch 22|ice cream|cat"),
        ("my_words\ncat\ndog", "cat|dog"),
        ("Ice cream\ncat\ndog", "Ice cream|cat|dog"),
        ("item,nonword\ncat,no\nwug,yes", "cat|wug"),
    ],
)
def test_what_is_clear_is_read(file, text, words):
    assert read_words(file(text)) == words.split("|")


@pytest.mark.parametrize(
    ("text", "answers", "words"),
    [
        ("item\ncat\ndog", {"header": False}, ["item", "cat", "dog"]),
        (shaped("{w}", "Things"), {"header": True}, WORDS),
        (
            "cat,chat,1\ndog,chien,2",
            {"columns": {"word1": "1", "word2": "2"}},
            ["cat", "chat", "dog", "chien"],
        ),
        ("word\t9\ncat\t4", {"header": False}, ["word", "cat"]),
        ("noun,class\ncat,pet\ndog,pet", {"header": True}, ["cat", "dog"]),
        ("noun,class\ncat,pet\ndog,pet", {"columns": {"word": "Noun"}}, ["cat", "dog"]),
        ("cat,dog\nhen,cow", {"columns": {"word": "all"}}, ["cat", "dog", "hen", "cow"]),
        ("cat,chat,1\ndog,chien,2", {"columns": {"word": "2"}}, ["chat", "chien"]),
        ("cat,chat,1\ndog,chien,2", {"columns": {"word": "column 2"}}, ["chat", "chien"]),
        ("Prime,Target\ncat,dog\nhen,cow", {"columns": {"word": "target"}}, ["dog", "cow"]),
        (NONCE_SHAPES["Wuggy's output"], {"columns": {"word": "pseudoword"}}, NONCES),
    ],
)
def test_what_is_ambiguous_is_asked_and_can_be_answered(file, text, answers, words):
    with pytest.raises(Unclear) as asked:
        read_words(file(text))
    assert {answer.removesuffix("s") for answer in answers} <= set(asked.value.options)
    assert text.startswith(asked.value.reading.first_rows[0][1][0])
    assert read_words(file(text, **answers)) == words


def test_the_sheet_of_words_is_found_or_asked_for(tmp_path):
    words, more = [["Word"], ["cat"]], [["Word"], ["wug"]]
    found = read_words(save(tmp_path, as_workbook([["Read me"], ["Thanks"]], words)))
    assert found == ["cat"]
    assert found.reading.sheet not in found.reading.other_sheets
    path = save(tmp_path, as_workbook(words, more))
    with pytest.raises(Unclear, match="Which sheet") as asked:
        read_words(path)
    assert read_words(TableFile(path, sheet=asked.value.reading.other_sheets[-1])) == ["wug"]
    with pytest.raises(Unclear, match="has no sheet Other"):
        read_words(TableFile(path, sheet="Other"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cat\nhot dog\nice cream\nhen", "2 with more than letters, such as “hot dog”"),
        ("bOl\tbOl\t1\nbol\tbol\t1\nSato\tSa-to\t1", "phonetic transcription"),
        ("कमल\nघर\nपानी", "Devanagari"),
    ],
)
def test_a_lexicon_that_would_lose_much_is_refused_with_the_cause(file, text, cause):
    with pytest.raises(SenseError, match=cause):
        read_lexicon(file(text))


def test_a_reading_is_told_once_and_survives_json(file):
    heard = []
    with listening(heard.append):
        lexicon = read_lexicon(file(shaped("{w};{cut};{i}", "List\n\nWord;Cut;N", "a/c;a/c;1")))
    assert heard == [lexicon.reading]
    assert str(Reading.from_json(json.loads(json.dumps(asdict(heard[0]))))).splitlines() == [
        "Read 4 of 6 words from file.csv (ASCII, separated by semicolons, header in row 3).",
        "  Columns: Word, Cut (syllables).",
        "  Other columns: N.",
        "  Left out: 1 in titles or comments; 1 with more than letters, such as “a/c”.",
    ]


SPELLINGS = st.text("bdlrzaeoé", min_size=4, max_size=7).map("k{}".format)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    words=st.lists(SPELLINGS, min_size=3, max_size=9, unique=True),
    beside=st.lists(st.sampled_from(["{}", "id_{}", "0.{}"]), max_size=3),
    at=st.integers(0, 3),
    name=st.sampled_from([None, "Word", "pseudoword", "Stimulus"]),
    how=st.sampled_from(list(SAVES)),
)
def test_words_are_found_wherever_they_stand(tmp_path_factory, words, beside, at, name, how):
    def row(word, cells):
        return [*cells[:at], word, *cells[at:]]

    rows = [row(word, [cell.format(n) for cell in beside]) for n, word in enumerate(words, 1)]
    header = [row(name, ["Code", "Count", "Share"][: len(beside)])] if name else []
    path = save(tmp_path_factory.getbasetemp(), header + rows, how)
    try:
        assert read_words(path) == words
    except Unclear:
        assert not name


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*'ab1,;\t \n\n\n"/#-\\', "word", "Ab", "match", "lexicality"])),
    st.sampled_from([None, "2", "all", "word"]),
    st.sampled_from([None, True, False]),
)
def test_any_text_gives_words_that_are_counted_or_a_message(tmp_path_factory, text, column, header):
    path = save(tmp_path_factory.getbasetemp(), "".join(text).encode())
    for read in read_words, read_seeds, read_lexicon, lambda file: read_candidates(file)[0]:
        heard = []
        try:
            with listening(heard.append):
                found = read(TableFile(path, {"word": column or ""}, header=header))
        except SenseError as error:
            assert "file.csv" in str(error)
        else:
            assert [reading.kept for reading in heard] == [len(getattr(found, "words", found))]
