"""Norms as they are published are read right, or else asked about."""

import random
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from django.core.management import CommandError
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor.sense.files.reading import Unclear
from predictor.sense.norms import load_norms
from tests.helpers import run
from tests.predictor.sense.files.saving import SAVES
from tests.predictor.sense.norms.shapes import SHAPES, Rated, simulated

CASES = Path(__file__).with_name("cases")
ANSWERS = {
    "Kuperman's age of acquisition": {"scale": (0, 25)},
    "Vergallito": {"word_column": "ita word"},
    "BAWL-R": {"scale_of": {"arousal_mean": (1, 5)}},
}


def scales(norms):
    return {name: tuple(ends) for name, ends in norms.provenance["scales"].items()}


def written(tmp_path, text):
    (tmp_path / "norms.csv").write_text(text)
    return tmp_path / "norms.csv"


@pytest.mark.parametrize(
    ("file", "expected", "basket"),
    [
        (
            "mixed_scales.csv",
            {"valence": (1, 9), "concreteness": (1, 7), "fear": (1, 5)},
            [3.65 / 8, 4.45 / 6, 0],
        ),
        ("scale_0_6.csv", dict.fromkeys(["vision", "touch", "smell"], (0, 6)), [0.455, 0.715, 0]),
        ("one_dimension.csv", {"iconicity": (1, 7)}, [0.3]),
        ("rater_counts.csv", {"v_mean_sum": (1, 9), "soundmean": (1, 9)}, [3.65 / 8, 5.27 / 8]),
        ("two_header_rows.csv", {"val": (1, 9), "arou": (1, 9)}, [3.65 / 8, 5.27 / 8]),
        ("codebook_first.xlsx", {"auditory": (0, 5), "visual": (0, 5)}, [0.454, 0.75]),
        (
            "not_applicable.csv",
            dict.fromkeys(["vision", "time", "practice"], (0, 5)),
            [0.454, 0.698, np.nan],
        ),
    ],
)
def test_ordinary_files(file, expected, basket):
    norms = load_norms(CASES / f"norms_{file}")
    assert scales(norms) == expected
    assert norms.table.loc["basket"].tolist() == pytest.approx(basket, nan_ok=True)
    assert norms.reading.kept == norms.reading.total


def read_as_published(path, columns, **answers):
    reading = load_norms(path, **answers).reading
    found = {reading.names.index(each.name): each.scale for each in reading.columns[1:]}
    rated = {at: kind for at, (_, kind) in enumerate(columns) if isinstance(kind, Rated)}
    assert found == {at: kind.scale or answers["scale"] for at, kind in rated.items()}


@pytest.mark.parametrize("name", SHAPES)
def test_published_layouts(tmp_path, name):
    path = written(tmp_path, simulated(SHAPES[name])[0])
    if answers := ANSWERS.get(name, {}):
        with pytest.raises(Unclear) as question:
            load_norms(path)
        assert set(answers) <= set(question.value.options)
    read_as_published(path, SHAPES[name], **answers)


@settings(max_examples=25, deadline=None)
@given(st.sampled_from(sorted(SHAPES.keys() - ANSWERS.keys())), st.integers(0, 10**6))
def test_a_sample_of_their_rows_is_never_misread(tmp_path_factory, name, seed):
    lines = simulated(SHAPES[name], seed=seed)[0].splitlines()
    header = 1 + ("|" in SHAPES[name][0][0])
    text = "\n".join(lines[:header] + random.Random(seed).sample(lines[header:], 100))
    try:
        read_as_published(written(tmp_path_factory.mktemp("norms"), text), SHAPES[name])
    except Unclear as question:
        assert "Cannot tell the scale" in str(question)


@settings(max_examples=25, deadline=None)
@given(
    st.lists(st.sampled_from([(1, 5), (1, 7), (1, 9), (-3, 3), (0, 100)]), min_size=1, max_size=4),
    st.sampled_from(sorted(SAVES)),
    st.integers(0, 10**6),
)
def test_each_rating_keeps_its_place_on_its_own_scale(tmp_path_factory, ends, how, seed):
    rng, names = np.random.default_rng(seed), ["size", "heat", "speed", "weight"][: len(ends)]
    shares = np.vstack([np.zeros(len(ends)), rng.random((30, len(ends))), np.ones(len(ends))])
    shares[2:-1, 1:][rng.random((29, len(ends) - 1)) < 0.2] = np.nan
    low, high = np.array(ends).T
    rows = [["Word", *names, "Raters"]] + [
        [f"w{n}", *("NA" if np.isnan(x) else f"{x:.4f}" for x in row), str(20 + n % 5)]
        for n, row in enumerate(low + shares * (high - low))
    ]
    (path := tmp_path_factory.mktemp("norms") / "norms.csv").write_bytes(SAVES[how](rows))
    norms = load_norms(path)
    assert scales(norms) == dict(zip(names, ends, strict=True))
    np.testing.assert_allclose(norms.table, shares, atol=1e-4)


def ranging(**ranges):
    columns = (np.linspace(*ends, 20).round(2) for ends in ranges.values())
    rows = (",".join([f"w{n}", *map(str, row)]) for n, row in enumerate(zip(*columns, strict=True)))
    return "\n".join([",".join(["word", *ranges]), *rows])


@pytest.mark.parametrize(
    ("ranges", "asked"),
    [
        ({"valence": (1.3, 8.6), "arousal": (2.4, 6.8)}, "arousal"),
        ({"smell": (0, 5), "concreteness": (1.04, 5)}, "concreteness"),
        ({"smell": (0, 5), "taste": (0, 0.8)}, "taste"),
        ({"size": (1.2, 9.8)}, "size"),
        ({"size": (1.1, 5.9)}, "size"),
        ({"size": (0, 4)}, "size"),
    ],
)
def test_a_scale_that_could_be_either_is_asked(tmp_path, ranges, asked):
    with pytest.raises(Unclear, match=rf"the scale of {asked} \([^)]*\)\.") as question:
        load_norms(written(tmp_path, ranging(**ranges)))
    assert [each.name for each in question.value.reading.columns[1:] if not each.scale] == [asked]


def test_a_scale_in_a_name_holds(tmp_path):
    norms = load_norms(written(tmp_path, ranging(**{"arousal (1-9)": (1.5, 6.9)})))
    assert list(scales(norms).values()) == [(1, 9)]


@pytest.mark.parametrize(
    ("header", "name"),
    [("word,mean", "mean"), (",Size\nword,M", "size"), ("Word,Size\n,M", "size")],
)
def test_a_title_is_no_part_of_the_header(tmp_path, header, name):
    text = f"My norms, second wave\n{header}\nant,1\ncup,3\nsun,7"
    assert scales(load_norms(written(tmp_path, text))) == {name: (1, 7)}


def test_words_as_row_names(tmp_path):
    norms = load_norms(written(tmp_path, ranging(size=(1, 7)).removeprefix("word")))
    assert norms.table["size"]["w19"] == 1


def test_a_row_for_each_word_and_dimension_is_not_averaged(tmp_path):
    text = "word,emotion,score\nwar,fear,0.9\nwar,joy,0\ncake,fear,0.1\ncake,joy,1"
    with pytest.raises(Unclear, match="a column for each emotion"):
        load_norms(written(tmp_path, text))


def test_the_command_takes_a_sheet_and_a_columns_scale(tmp_path):
    book = openpyxl.Workbook()
    for title in ("Nouns", "Verbs"):
        sheet = book.create_sheet(title)
        for line in ranging(valence=(-2.9, 3), arousal=(2.4, 5.8)).splitlines():
            sheet.append(line.split(","))
    book.save(path := tmp_path / "norms.xlsx")
    command = ["phonesthemes", "--norms", path]
    with pytest.raises(CommandError, match=r"Nouns, Verbs\. Say which\. See --sheet\."):
        run(*command)
    with pytest.raises(CommandError, match="See --scale-of and --columns"):
        run(*command, "--sheet", "verbs")
    with pytest.raises(CommandError, match="two numbers"):
        run(*command, "--scale-of", "1", "9", "arousal")
    with pytest.raises(CommandError, match=r"arousal: 5\.08 is outside the scale -5 to 5"):
        run(*command, "--sheet", "verbs", "--scale-of", "Arousal", "-5", "5")
