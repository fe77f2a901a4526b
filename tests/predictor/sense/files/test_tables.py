import io
import math
from datetime import datetime

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.safe_csv import write_rows
from predictor.sense.files.tables import filled_sheets, read_table
from predictor.sense.files.values import numbers
from predictor.sense.files.word_lists import read_words
from tests.predictor.sense.files.saving import SAVES, as_text, as_workbook, save, zipped

ROWS = [["Word", "Foot / leg"], ["null", "0,5"], ["café", "1.25"], ["a, b; c", ""], ["TRUE", "-2"]]


def read_rows(path):
    return next(filled_sheets(path), [])


def written(*cells):
    out = io.StringIO()
    write_rows(out, [cells])
    return out.getvalue().removesuffix("\r\n")


@pytest.mark.parametrize("how", SAVES)
def test_a_table_is_the_same_however_it_is_saved(tmp_path, how):
    table, _ = read_table(save(tmp_path, ROWS, how), ["word", "foot_leg"])
    assert list(table) == ["word", "foot_leg"]
    assert list(table["word"]) == ["null", "café", "a, b; c", "TRUE"]
    assert list(numbers(table["foot_leg"], "file.csv").fillna(99)) == [0.5, 1.25, 99, -2]


@pytest.mark.parametrize(
    ("word", "encoding"),
    [("é🐈", e) for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")]
    + [(word, "cp1252") for word in ("é", "Größe", "it’s", "cœur")]
    + [("€", "utf-8")],
)
@pytest.mark.parametrize("before", [1, 40_000])
def test_one_accent_survives_in_a_short_file_and_late_in_a_long_one(
    tmp_path, word, encoding, before
):
    words = ["blick"] * before + [word, "wug"]
    assert read_words(save(tmp_path, "\n".join(words).encode(encoding))) == words


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Größe schön Mädchen über Tür", "mac-roman"),
        ("déjà fenêtre garçon élève forêt", "mac-roman"),
        ("źródło część książka żółty miłość", "cp1250"),
        ("кошка собака громкий", "cp1251"),
        ("γάτα σκύλος θάλασσα ήλιος", "cp1253"),
        ("ışık yağmur çiçek güneş soğuk", "cp1254"),
        ("חתול כלב שמש מים", "cp1255"),
        ("ふわふわ きらきら ごろごろ 静か 学校 大きい 天気 水", "cp932"),
        ("déjà fenêtre garçon élève forêt", "cp1252"),
        ("Tür schön Haus", "mac-roman"),
        ("कमल घर 水 丠 丬 पानी", "utf-16"),
        ("książka stół dom", "cp1250"),
        ("naïve", "cp1252"),
        ("it’s", "cp1252"),
    ],
)
def test_older_code_pages(tmp_path, text, encoding):
    words = text.split()
    for beside in "", ",2.75" * 40:
        data = "".join(f"{word}{beside}\n" for word in words).encode(encoding)
        assert read_words(save(tmp_path, data)) == words


@pytest.mark.parametrize("word", ["señor", "crème", "città", "naïve", "señor niño más qué"])
def test_a_western_accent_survives_below_a_long_table_of_numbers(tmp_path, word):
    data = zipped({"words.csv": ("blick,1,2.5\n" * 4000 + f"{word},1,2").encode("cp1252")})
    words = read_words(save(tmp_path, data))
    assert (words[-1], words.reading.encoding) == (word, "Windows-1252")


def test_a_guessed_encoding_shows_its_letters(tmp_path):
    def notes(encoding):
        return read_words(save(tmp_path, "Größe\nschön\nTür".encode(encoding))).reading.notes

    assert "If ö ß ü looks wrong" in notes("cp1252")[0]
    assert notes("utf-8") == notes("utf-16") == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ice cream\nsalt, pepper\n\nnan\nNA\n", ["ice cream", "salt, pepper", "nan", "NA"]),
        ('wug\n"salt, pepper"\n6" nail\n', ["wug", "salt, pepper", '6" nail']),
        ("cat\nword\ndog\n", ["cat", "word", "dog"]),
        ("Words\ncat\nword\n", ["cat", "word"]),
        ("My new list\n\nword\ncat\n", ["cat"]),
        ("id;Word\n1;cat\n2;\n3;dog\n", ["cat", "dog"]),
        ("item,count\ncat,1\ndog,2\n", ["cat", "dog"]),
        ("cat,n/a\ndog,2\n", ["cat", "dog"]),
        ("cat,#DIV/0!\ndog,2\n", ["cat", "dog"]),
        (",id,\n" + ",1,cat\n" * 1500, ["cat"] * 1500),
        ("1\tcat\n2\tdog\n", ["cat", "dog"]),
        ("blick, wug, dax", ["blick", "wug", "dax"]),
        ("cafe\u0301\u00a0\n\u200bwug\n", ["café", "wug"]),
        ("", []),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_word_lists(tmp_path, text, words):
    assert read_words(save(tmp_path, text.encode())) == words


def test_workbook_cells_become_text_and_a_sheet_of_notes_is_passed_over(tmp_path):
    when = datetime.fromisoformat("2025-04-21 12:11:00")
    data = as_workbook([["Notes"]], [["word", "n", "at"], [], [True, 3, when, "", "a side note"]])
    table, _ = read_table(save(tmp_path, data), ["word"])
    assert table.to_dict("index") == {3: {"word": "TRUE", "n": "3", "at": "2025-04-21 12:11:00"}}


def test_rows_are_numbered_as_in_a_spreadsheet(tmp_path):
    path = save(tmp_path, b'a,b,c\n"two\nlines",x,y\n\nlast,x,y\n')
    assert [(n, cells[0]) for n, cells in read_rows(path)] == [
        (1, "a"),
        (2, "two\nlines"),
        (4, "last"),
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'word,n\na,1\n"b,2\nc,3\n', "row 3: a quotation mark"),
        (b'word,n\na,1\n"b,2\nc,3\nd",4\n', "row 3: a quotation mark"),
        (b'word\n"b\nc\nd"\n', "row 2: a quotation mark"),
        (b"word,n\na,1\nb,2\nc,0,5\n", "row 4 has 3 cells but the header has 2"),
        (b"word,n\na,0,5\nb,0,7\nc,0,9\n", "row 2 has 3 cells but the header has 2"),
        (b"word,Word\na,b\n", "two columns named word"),
        (b"term,n\na,1\n", "needs a header row with: word"),
        (bytes(range(256)) * 9, "is not text"),
        (b"PK\x03\x04 and no more", "damaged"),
        (zipped({"xl/workbook.xml": "<"}), "damaged workbook"),
        (zipped({"a.csv": "word", "b.csv": "word"}), "should hold one"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_with_its_cause(tmp_path, data, message):
    with pytest.raises(SenseError, match=message):
        read_table(save(tmp_path, data), ["word"])


@pytest.mark.parametrize(
    ("limit", "data", "message"),
    [
        ("MAX_UPLOAD_BYTES", b"a\n" * 200, "is over the limit"),
        ("MAX_UNPACKED_BYTES", zipped({"a.csv": "a\n" * 200}), "unpacks to over"),
        ("MAX_UNPACKED_BYTES", as_workbook([["a"]]), "unpacks to over"),
        ("MAX_ROWS", b"a\n" * 200, "100 rows"),
        ("MAX_CELLS", b"a,b,c\n" * 50, "100 cells"),
        ("MAX_LINE_LENGTH", b"a," * 200, "a line of over 100"),
        ("MAX_WORDS", b"a\n" * 200, "100 words"),
        ("MAX_WORD_LENGTH", b"a\n" + b"b" * 200, "row 2: a word may have at most 100"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(tmp_path, monkeypatch, limit, data, message):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(SenseError, match=message):
        read_words(save(tmp_path, data))


def test_numbers_are_exact_and_missing_ones_are_nan():
    values = numbers(
        pd.Series(["0.1234567890123456789", "2,345", "−1e-3", "0,5", "NA", ""]), "file.csv"
    )
    assert list(values[:4]) == [0.1234567890123456789, 2.345, -0.001, 0.5]
    assert all(map(math.isnan, values[4:]))


@pytest.mark.parametrize("cell", ["high", "inf", "1e999", "2.214.285", "1,234", "#DIV/0!"])
def test_a_doubtful_number_is_refused_by_row_and_column(cell):
    with pytest.raises(SenseError, match=r"file\.csv, row 7, column visual"):
        numbers(pd.Series(["0.5", cell], index=[2, 7], name="visual"), "file.csv")


def test_no_text_can_run_as_a_formula_and_numbers_stay_numbers():
    assert written("=1+1", "+a", "@b", "-ash", " =c", "x;=d") == "'=1+1,'+a,'@b,'-ash,' =c,x;'=d"
    assert written(-0.5, "-0.5", -3, "wr-") == "-0.5,-0.5,-3,wr-"


@settings(max_examples=150)
@given(
    st.lists(st.lists(st.text("=+-@'\" ;\t|é1a", max_size=6), min_size=4, max_size=4), max_size=5)
)
def test_what_we_write_reads_back(tmp_path_factory, rows):
    rows = [list("abcde")] + [["x", *(cell.strip() for cell in row)] for row in rows]
    out = io.StringIO()
    write_rows(out, rows)
    path = save(tmp_path_factory.getbasetemp(), out.getvalue().encode())
    assert [cells for _, cells in read_rows(path)] == rows


@settings(max_examples=150)
@given(st.binary(max_size=40) | st.text('ab,;\t"\n\r', max_size=40).map(str.encode))
def test_any_bytes_give_rows_or_a_message(tmp_path_factory, data):
    try:
        rows = list(read_rows(save(tmp_path_factory.getbasetemp(), data)))
    except SenseError as error:
        assert str(error).startswith("file.csv")
    else:
        assert all(any(cells) for _, cells in rows)


def test_semicolons_in_every_prompt_do_not_make_a_semicolon_file(tmp_path):
    rows = [["word", "prompt"], *[[word, "Choose; be quick"] for word in "abc"]]
    assert [cells for _, cells in read_rows(save(tmp_path, as_text(rows).encode()))] == rows


@pytest.mark.parametrize(("text", "told"), [("blick\nwug", "ASCII"), ("blick\ncafé", "UTF-8")])
def test_no_code_page_is_claimed_for_a_file_that_needs_none(tmp_path, text, told):
    assert read_words(save(tmp_path, text.encode())).reading.encoding == told
