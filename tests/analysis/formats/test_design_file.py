import pytest

from analysis.formats.design_file import read_design
from analysis.formats.ngram_file import read_ngram_ratings
from predictor.sense.errors import SenseError
from predictor.sense.modalities import prompt
from tests.analysis.formats.files import DESIGN
from tests.predictor.sense.files.saving import SAVES, save

EXPECTED = [[*row[:-1], float(row[-1])] for row in DESIGN[1:]]


def changed(row, column, value):
    rows = [list(cells) for cells in DESIGN]
    rows[row - 1][DESIGN[0].index(column)] = value
    return rows


@pytest.mark.parametrize("how", SAVES)
def test_a_design_is_the_same_however_it_is_saved(tmp_path, how):
    assert read_design(save(tmp_path, DESIGN, how)).to_numpy().tolist() == EXPECTED


def test_a_design_typed_by_hand(tmp_path):
    rows = [
        ["Rating", "Word ", "ROLE", "Modality", "Question"],
        ["0,9", "wug", "Target", "Foot/leg", "A"],
        ["0,8", "dax", "TARGET", "Warmth", "B"],
        ["0,2", "fep", "Distractor", "foot leg", "a"],
        ["0,1", "wug", "distractor", "warmth", "B"],
    ]
    assert read_design(save(tmp_path, rows, "cp1252-semicolons")).to_numpy().tolist() == [
        ["A", "foot_leg", prompt("foot_leg", 1), "wug", "target", 0.9],
        ["A", "foot_leg", prompt("foot_leg", 1), "fep", "distractor", 0.2],
        ["B", "Warmth", prompt("Warmth", 1), "dax", "target", 0.8],
        ["B", "Warmth", prompt("Warmth", 1), "wug", "distractor", 0.1],
    ]


@pytest.mark.parametrize(
    ("column", "value", "reason"),
    [
        ("word", "", "is empty"),
        ("word", "a|b", "or a line break"),
        ("word", "null", "in its question twice"),
        ("word", "x" * 101, "over 100 characters"),
        ("role", "filler", "must be target or distractor"),
        ("rating", "4.5", "outside 0 to 1"),
        ("rating", "high", "is not a number"),
        ("modality", "visual", "differs from the first row"),
        ("prompt", "Pick three", "differs from the first row"),
        ("question", "Q9", "asks for 1 of 1"),
    ],
)
def test_a_fault_is_named_by_row_and_column(tmp_path, column, value, reason):
    with pytest.raises(SenseError, match=f"file.csv.*ow 3, column {column}: .*{reason}"):
        read_design(save(tmp_path, changed(3, column, value)))


@pytest.mark.parametrize("how", SAVES)
def test_ngrams_that_look_like_missing_values_are_kept(tmp_path, how):
    rows = [["N-gram", "Auditory"], ["null", "0,1"], ["NA", ".2"], ["TRUE", "1"], ["qq", "0"]]
    ratings = read_ngram_ratings(
        save(tmp_path, rows, how), read_design(save(tmp_path, DESIGN, name="d"))
    )
    assert ratings.to_dict() == {"auditory": {"null": 0.1, "na": 0.2, "true": 1}}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["word", "visual"], ["na", "1"]], "needs a header row with: auditory"),
        ([["word", "auditory"], ["qq", "1"]], "rates none"),
        ([["word", "auditory"], ["na", "1"], ["na", "0"]], "row 3, column word: 'na' is listed"),
    ],
)
def test_unusable_ngram_ratings(tmp_path, rows, message):
    with pytest.raises(SenseError, match=message):
        read_ngram_ratings(save(tmp_path, rows), read_design(save(tmp_path, DESIGN, name="d")))
