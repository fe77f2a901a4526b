import hashlib
import threading
from collections import Counter
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.sense.errors import SenseError
from predictor.sense.modalities import MODALITIES
from predictor.sense.models.split import part_of
from predictor.sense.norms import load_norms
from predictor.sense.norms import loading as norms_module
from predictor.sense.words.plain import normalise

SENSES = ["auditory", "gustatory", "haptic", "olfactory", "visual"]
CLEAN = "Word,Visual.mean,Auditory.mean,Visual.SD\nNULL,5,0,1\nIce  Cream,2.5,1,1\ncafé,0,4,1\n"
EXPECTED = {"null": [0, 1], "ice cream": [0.2, 0.5], "café": [0.8, 0]}


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **layout):
        (tmp_path / "norms.csv").write_text(text, encoding)
        return load_norms(tmp_path / "norms.csv", **layout)

    return read


def ratings(norms):
    return dict(zip(norms.table.index, norms.table.round(6).to_numpy().tolist(), strict=True))


def test_lancaster_in_both_layouts(real_data):
    table = load_norms(real_data / "lancaster.csv").table
    assert tuple(table.columns) == MODALITIES
    assert Counter(map(part_of, table.index)) == {"train": 27917, "dev": 5911, "test": 5879}
    assert {"true", "false", "nan", "none", "a cappella"} <= set(table.index)
    sample = load_norms(real_data / "lancaster_layout_sample.csv").table
    assert sample.shape == (30, 11)
    assert (sample - table.loc[sample.index]).abs().max(axis=None) < 1e-8


@pytest.mark.parametrize(
    ("file", "words"),
    [("en_lynott_connell_2009_adj_norms.csv", 423), ("it-vergallito-2020.tsv", 1121)],
)
def test_other_published_norms_need_no_options(real_data, file, words):
    norms = load_norms(real_data / "other_norms" / file)
    assert (list(norms.table.columns), len(norms.table)) == (SENSES, words)
    assert norms.provenance["scales"] == {name: [0, 5] for name in SENSES}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace(",", ";").replace("2.5", "2,5"), "utf-8-sig"),
        ("My norms\n\n" + CLEAN.upper().replace("\n", "\n\n"), "utf-8"),
        (CLEAN.replace("é", "e\u0301"), "utf-8"),
    ],
)
def test_files_as_people_save_them(read, text, encoding):
    norms = read(text, encoding)
    assert list(norms.table.columns) == ["auditory", "visual"]
    assert ratings(norms) == EXPECTED


def test_other_dimensions_and_scale_are_found(read):
    norms = read("ID,Word,Valence,Valence SD,N raters\n1,war,1.3,1,20\n2,joy,7,1,21\n3,cup,4,1,9")
    assert ratings(norms) == {"war": [0.05], "joy": [1], "cup": [0.5]}
    assert norms.notes[1:] == [
        "Columns: Word, Valence (rating, 1 to 7).",
        "Other columns: ID, Valence SD, N raters.",
    ]


def test_columns_and_scale_can_be_named(read):
    text = "Parola,Size,Cost\nuno,10,900\ndue,15,20"
    norms = read(text, columns=["SIZE"], scale=(0, 20), word_column="Parola")
    assert ratings(norms) == {"uno": [0.5], "due": [0.75]}


def test_gaps_and_repeats_are_counted(read):
    norms = read("word,visual\nsun,5\nSun,4\nhum,0\nfog,NA\n,3")
    assert ratings(norms) == {"sun": [0.9], "hum": [0]}
    assert norms.notes[-1] == (
        "Left out: 1 with no rating; 1 with no word; 1 that repeat a word, and are averaged."
    )


@pytest.mark.parametrize("gap", ["", "NA", "#N/A", "-"])
def test_a_word_keeps_the_ratings_that_it_has(read, gap):
    norms = read("word,size,heat\nsun,7,?\nant,1,?\nice,?,1\nSun,?,7\ncup,4,?".replace("?", gap))
    expected = {"sun": [1, 1], "ant": [0, -1], "ice": [-1, 0], "cup": [0.5, -1]}
    assert ratings(replace(norms, table=norms.table.fillna(-1))) == expected
    assert norms.notes[-1] == (
        "Words that lack some ratings, and count for those that they have: 3. "
        "The gaps are in size (1), heat (2)."
    )


MANY = "word,visual\n" + "".join(f"w{n},{n % 6}\n" for n in range(60))


@pytest.mark.parametrize(
    ("text", "layout", "message"),
    [
        ("word,size,cost\na,1,90\nb,5,200", {}, r"the scale of cost \(90 to 200"),
        ("word,size\na,2\nb,3", {}, "Cannot tell the scale"),
        (MANY + "code,99", {}, r"visual \(0 to 99, which is in row 62\)"),
        ("word,size\n1,1\n2,7", {}, "which column of norms.csv has the words"),
        (MANY + "typo,4.o", {}, r"norms\.csv, row 62, column visual: '4.o' is not a number"),
        (MANY, {"scale": (1, 5)}, "Row 2, column visual: 0 is outside the scale 1 to 5"),
        (MANY, {"scale": (5, 0)}, "lowest rating and then its highest"),
        (MANY, {"columns": ["smell"]}, "no column smell. It has: word, visual"),
        ("en,it,visual\na,b,1", {}, "It could be en or it"),
        (
            "word,visual\na,0\nb,5\n,5\n,3",
            {},
            "Too much of norms.csv would be lost: 2 with no word",
        ),
        ("word,visual,visual_mean\na,0,5", {}, "rate the same thing"),
        ("word,visual,haptic\na,1,", {}, "these columns rate no word: haptic"),
        ("word,kind\na,noun", {}, "needs a header row"),
        ("word,n\na,20", {}, "Cannot find a column of ratings"),
        ("word,visual\n", {}, "with the ratings in the rows below"),
        (f"word,visual\n{'a' * 101},1", {}, "Row 2: a+… is longer than 100"),
    ],
)
def test_an_unclear_file_gets_a_message(read, text, layout, message):
    with pytest.raises(SenseError, match=message):
        read(text, **layout)


@pytest.mark.parametrize(
    ("text", "layout", "options"),
    [
        ("en,it,visual\na,b,1", {}, ("word_column",)),
        (MANY, {"columns": ["smell"]}, ("columns",)),
        ("word,size\na,2\nb,3", {}, ("scale", "columns")),
        ("word,visual,visual_mean\na,0,5", {}, ("columns",)),
        ("word,n\na,20", {}, ("columns",)),
        ("word,word,visual\na,a,1", {}, ("word_column",)),
    ],
)
def test_a_refusal_carries_the_options_that_would_fix_it(read, text, layout, options):
    with pytest.raises(SenseError) as refusal:
        read(text, **layout)
    assert refusal.value.options == options


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """Stands in for the host of the Lancaster norms, and returns the path that it serves."""
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    local = replace(
        norms_module.LANCASTER,
        url=f"http://127.0.0.1:{server.server_port}/published.csv",
        sha256=hashlib.sha256(CLEAN.encode()).hexdigest(),
    )
    monkeypatch.setattr(norms_module, "LANCASTER", local)
    yield tmp_path / "published.csv"
    server.shutdown()
    server.server_close()


def test_the_download_is_checked_and_kept(publisher):
    with pytest.raises(
        SenseError, match=r"answered 404.*Save the file from http.*that copy"
    ) as refusal:
        load_norms()
    assert refusal.value.options == ("norms",)
    publisher.write_bytes(b"")
    with pytest.raises(SenseError, match="wrong checksum"):
        load_norms()
    publisher.write_bytes(CLEAN.encode())
    assert ratings(load_norms()) == EXPECTED
    publisher.unlink()
    assert ratings(load_norms()) == EXPECTED


@given(st.text("abcé ", max_size=12))
def test_a_word_stays_in_its_part_however_it_is_typed(word):
    typed = f" {word.upper()}\t".replace("É", "E\u0301")
    assert (normalise(typed), part_of(typed)) == (normalise(word), part_of(word))


MEANS = [f"w{n},{1.05 + n / 10:.2f}" for n in range(40)]


def test_zero_beside_means_from_one_may_say_not_rated(read):
    assert read("\n".join(["word,size", *MEANS])).provenance["scales"] == {"size": [1, 5]}
    with pytest.raises(SenseError, match="Cannot tell the scale of size"):
        read("\n".join(["word,size", "zib,0", *MEANS]))


def test_last_rows_that_sum_up_are_no_words_but_the_word_mean_is(read):
    assert len(read("\n".join(["word,size", *MEANS, "Mean,3.00", "SD,1.17"])).table) == 40
    assert len(read("\n".join(["word,size", *MEANS, "mean,2.20", "zoo,1.17"])).table) == 42


@pytest.mark.parametrize("who", ["participant", "Subject Nr", "trial"])
def test_the_numbers_of_people_and_trials_are_no_ratings(read, who):
    norms = read(f"{who},word,size\n1,ant,1\n1,sun,7\n5,ant,1\n5,sun,4")
    assert ratings(norms) == {"ant": [0], "sun": [0.75]}


@pytest.mark.parametrize("cell", ["#DIV/0!", "5.2 (1.3)", "5.2 ± 1.3"])
def test_a_column_of_spoilt_ratings_is_named_and_not_dropped(read, cell):
    with pytest.raises(SenseError, match=r"row 2, column heat: .* is not a number"):
        read(f"word,size,heat\nant,1,{cell}\nsun,7,{cell}\ncup,4,2")
