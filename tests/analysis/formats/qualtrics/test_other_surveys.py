"""Ratings and best-worst answers from a survey that a researcher built in Qualtrics herself."""

import csv
import json

import pytest

from analysis.formats.qualtrics.layout import numbered
from analysis.formats.qualtrics.response_file import read_responses
from analysis.formats.qualtrics.rows import Hints
from predictor.sense.errors import SenseError
from predictor.sense.questions.design import task_of
from tests.analysis.formats.qualtrics.hosting import collected
from tests.analysis.formats.qualtrics.studies import design_of
from tests.predictor.sense.files.saving import save

RATED = design_of({"A": ["blim"], "B": ["zab"]}, "scale", scale_low=-1, scale_high=1)
SET = design_of({"A": ["blim", "zab", "wug"]}, "best-worst")


def marks(design, path, qsf=None):
    items = numbered(design, task := task_of(design))
    return [
        {
            items[at].tag: task.unpack(picks, range(len(items[at].asked.words)))
            for at, _, picks, _ in response.answers
        }
        for response in read_responses(path, items, Hints(qsf=qsf)).responses
    ]


def matrix(statements, points, **more):
    question = {
        **{"QuestionID": "QID9", "DataExportTag": "Q9", "QuestionText": "How big?"},
        **{"QuestionType": "Matrix", "Selector": "Likert"},
        "Choices": {str(n): {"Display": text} for n, text in enumerate(statements, 4)},
        "Answers": {str(n): {"Display": text} for n, text in enumerate(points, 1)},
    }
    elements = [{"Element": "BL", "Payload": []}, {"Element": "SQ", "Payload": question | more}]
    return {"SurveyElements": elements}


def files(folder, qsf, clicks, as_text=False):
    rows = collected(qsf, [{"Q9": clicks}], as_text)
    return save(folder, rows), save(folder, json.dumps(qsf).encode(), name="survey.qsf")


@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize(
    ("points", "recodes", "blim", "zab"),
    [
        (["tiny", "so-so", "huge"], {}, 0, -1),
        (["+1 huge", "0", "−1 tiny"], {}, 0, 1),
        (["huge", "so-so", "tiny"], {"1": "1", "2": "0", "3": "-1"}, 0, 1),
    ],
)
def test_a_matrix_of_ratings_is_read_by_its_qsf(tmp_path, points, recodes, blim, zab, as_text):
    qsf = matrix(["zab", "blim"], points, RecodeValues=recodes)
    found = marks(RATED, *files(tmp_path, qsf, ["zab", "blim"], as_text))
    assert found == [{"A": [blim], "B": [zab]}]


def rated(folder, *cells, low=1):
    design = RATED.assign(scale_low=low, scale_high=7, labels="tiny | huge")
    return marks(design, save(folder, [["A", "B"], cells]))[0]


def test_ratings_as_people_save_them(tmp_path):
    assert rated(tmp_path, "Tiny", "huge") == {"A": [1], "B": [7]}
    assert rated(tmp_path, "3,0", "7 - very") == {"A": [3], "B": [7]}
    assert rated(tmp_path, "-99", "2") == rated(tmp_path, "NA", "2") == {"B": [2]}
    assert rated(tmp_path, "-1", "0", low=-1) == {"A": [-1], "B": [0]}


@pytest.mark.parametrize("cell", ["0", "8", "-2", "2.5", "big"])
def test_a_rating_from_another_scale_is_refused(tmp_path, cell):
    with pytest.raises(SenseError, match=r"row 2, column B \(B\).*not a point.* from 1 to 7"):
        rated(tmp_path, "1", cell)


def test_a_rating_of_another_item_is_not_taken_by_its_name(tmp_path):
    rows = [["A", "B"], ["Size - zab", "Size - blim"], ["1", "-1"]]
    assert marks(RATED, save(tmp_path, rows)) == [{"A": [-1], "B": [1]}]


def test_which_end_is_the_best_is_never_guessed(tmp_path):
    qsf = matrix(["wug", "zab", "blim"], ["Like least", "Like most"])
    path, survey = files(tmp_path, qsf, ["wug", "zab"])
    with pytest.raises(SenseError, match="whether 2 is the best or the worst"):
        marks(SET, path)
    assert marks(SET, path, survey) == [{"A": [0, 1, -1]}]
    path, _ = files(tmp_path, qsf, ["wug", "zab"], as_text=True)
    assert marks(SET, path) == [{"A": [0, 1, -1]}]
    with pytest.raises(SenseError, match="'Like most' is neither 'Late' nor 'Early'"):
        marks(SET.assign(labels="Late | Early"), path)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["A_1", "A_2", "A_3"], ["best", "best", "worst"]], "2 best and 1 worst"),
        ([["A_1", "A_2", "A_3"], ["best", "", "-99"]], "1 best and 0 worst"),
        ([["A", "ResponseId"], ["blim", "R_1"]], "needs a column for each word"),
    ],
)
def test_half_a_best_worst_answer_is_refused(tmp_path, rows, message):
    with pytest.raises(SenseError, match=message):
        marks(SET, save(tmp_path, rows))


def test_items_that_are_numbers_need_the_file_to_say_which_it_holds(tmp_path):
    design = design_of({"A": ["2", "1"]}, "choose")
    for status, expected in ("IP Address", [0, 1]), ("0", [1, 0]):
        assert marks(design, save(tmp_path, [["Status", "A"], [status, "1"]])) == [{"A": expected}]
    with pytest.raises(SenseError, match="could be a word or a choice's number"):
        marks(design, save(tmp_path, [["ResponseId", "A"], ["R_1", "1"]]))


def test_a_real_max_diff_export(tmp_path, real_formats):
    """It showed each person 5 of 11 pizzas, which is no fixed set."""
    real = real_formats / "samples/legacy3row_joined_displayorder.csv"
    with real.open(encoding="utf-8") as file:
        rows = list(csv.reader(file))
    pizzas = [label.partition("?-")[2] for label in rows[1][6:17]]
    design = design_of({"Q1": pizzas}, "best-worst")
    qsf = json.dumps(matrix(pizzas, ["Least", "Most"], QuestionID="QID1")).encode()
    survey = save(tmp_path, qsf, name="survey.qsf")
    found = marks(design, save(tmp_path, [row[:17] for row in rows]), survey)
    assert len(found) == 6 and found[0] == {"Q1": [1, 0, 0, 0, 0, 0, 0, -1, 0, 0, 0]}
    with pytest.raises(SenseError, match=r"column BU \(DO-Q-Q1\)"):
        marks(design, real, survey)


def labelled(folder, design, labels, cells):
    names = [f"Q{number}" for number in range(1, len(labels) + 1)]
    return marks(design, save(folder, [names, labels, cells]))[0]


@pytest.mark.parametrize(
    "wording", ["How big? {}", "How big does {} sound?", 'Is <b>"{}"</b> big?', "Size\n{}"]
)
def test_a_rating_goes_to_the_item_that_its_question_names(tmp_path, wording):
    words = {"Q1": ["blim"], "Q2": ["ice cream"], "Q3": ["ice"], "Q4": ["zab"]}
    design = design_of(words, "scale", scale_low=1, scale_high=7)
    asked = [wording.format(word) for (word,) in words.values()]
    truth = {"Q1": [7], "Q2": [1], "Q3": [6], "Q4": [3]}
    assert labelled(tmp_path, design, ["How many languages?", *asked], [*"27163"]) == truth
    assert labelled(tmp_path, design, asked[::-1], [*"3617"]) == truth


def test_an_item_in_the_shared_wording_names_no_question(tmp_path):
    design = design_of({"Q1": ["loud"], "Q2": ["zab"]}, "scale", scale_low=1, scale_high=7)
    assert labelled(tmp_path, design, ["How loud is it?"] * 2, ["7", "1"]) == {"Q1": [7], "Q2": [1]}


@pytest.mark.parametrize(
    ("name", "label"), [("Informed consent", "Take part?"), ("QC", "Do you consent?")]
)
def test_a_refusal_in_a_consent_question_of_another_name_is_asked_about(tmp_path, name, label):
    def people(answer, **hints):
        rows = [["A", "B", name], ["blim", "zab", label], ["1", "0", "Yes"], ["0", "1", answer]]
        items = numbered(RATED, task_of(RATED))
        return len(read_responses(save(tmp_path, rows), items, Hints(**hints)).responses)

    with pytest.raises(SenseError, match=f"row 4, column C .{name}.*may refuse consent"):
        people("No, I do not")
    assert people("No, I do not", consent_column=name) == 1
    assert people("No, I do not", consent_column="none") == people("Yes") == 2
