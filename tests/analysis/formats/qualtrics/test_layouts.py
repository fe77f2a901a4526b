"""Every generation and layout of a Qualtrics export gives the same answers."""

import json

import pytest

from analysis.formats.qualtrics.header import open_export
from analysis.formats.qualtrics.qsf_reading import read_survey
from predictor.sense.errors import SenseError
from predictor.sense.files.roles import TableFile
from predictor.sense.questions.design import DESIGN_COLUMNS
from tests.analysis.formats.files import PROMPT, WORDS, bring_in, ids, picks
from tests.predictor.sense.files.saving import SAVES, save

pytestmark = pytest.mark.django_db

# One person saw Q1 in the order 3, 1, 4, 2 and chose words 1 and 3. Q2 was not shown.
ANSWER = [("Q1", "2,0,3,1", 0b0101)]
QIDS = {"Q1": "QID7", "Q2": "QID9"}


def joined(answer, order):
    columns = [("ResponseId", "Response ID", ids("_recordId"), "R_1")]
    for tag, cells in ("Q1", (answer, order)), ("Q2", ("", "")):
        columns.append((tag, f"{PROMPT}\nplease", ids(QIDS[tag]), cells[0]))
        columns.append((f"{tag}_DO", "Display Order", ids(f"{QIDS[tag]}_DO"), cells[1]))
    return [list(row) for row in zip(*columns, strict=True)]


def split(ticks, codes="1234"):
    columns = [("ResponseId", "Response ID", ids("_recordId"), "R_1")]
    for tag, words in WORDS.items():
        for part, cells in ("", ticks), ("_DO", "2413"):
            for code, word, cell in zip(codes, words, cells, strict=True):
                label = f"{PROMPT}{' - Display Order' * bool(part)} - <b>{word}</b>"
                third = ids(QIDS[tag] + part, choiceId=code)
                columns.append((f"{tag}{part}_{code}", label, third, cell * (tag == "Q1")))
    return [list(row) for row in zip(*columns, strict=True)]


def legacy(three_rows):
    first = "ResponseID" if three_rows else "V1"
    columns = [(first, "ResponseID", "{'ImportId': 'responseId'}", "R_1")]
    for tag, words in WORDS.items():
        for n, word in enumerate(words, 1):
            cell = "1" if tag == "Q1" and n % 2 else ""
            columns.append(
                (f"{tag}_{n}", f"Pick...-{word}", f"{{'ImportId': '{QIDS[tag]}-{n}'}}", cell)
            )
    columns.append(("DO-Q-Q1", f"Display Order: {PROMPT}", "{'ImportId': 'DO-Q-Q1'}", "3|1|4|2"))
    rows = [list(row) for row in zip(*columns, strict=True)]
    return rows if three_rows else without(rows, 2)


def without(rows, *dropped):
    return [row for at, row in enumerate(rows) if at not in dropped]


LAYOUTS = {
    "joined numbers": joined("1,3", "3|1|4|2"),
    "joined labels": joined("blé,null", "blé|null|TRUE|nan"),
    "two picks as a decimal": joined("1.3", "3|1|4|2"),
    "split numbers": split(["1", "", "1", ""]),
    "split labels": split(["null", "", "blé", ""]),
    "split with recodes for unticked": split(["1", "0", "1.0", "-99"]),
    "split with gappy ids": split(["1", "", "1", ""], codes=["9", "3", "12", "7"]),
    "two header rows": without(joined("1,3", "3|1|4|2"), 2),
    "two header rows, split": without(split(["1", "", "1", ""]), 2),
    "one header row": without(joined("null,blé", "3|1|4|2"), 1, 2),
    "legacy two rows": legacy(three_rows=False),
    "legacy three rows": legacy(three_rows=True),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout(tmp_path, layout):
    assert picks(bring_in(tmp_path, LAYOUTS[layout]).study) == {"R_1": ANSWER}


@pytest.mark.parametrize("how", SAVES)
@pytest.mark.parametrize("layout", ["two header rows", "split labels"])
def test_every_container_keeps_the_only_response(tmp_path, layout, how):
    assert picks(bring_in(tmp_path, LAYOUTS[layout], how).study) == {"R_1": ANSWER}


def test_names_written_with_spaces(tmp_path):
    names, *rest = LAYOUTS["split numbers"]
    rows = [[name.replace("_", " ").lower() for name in names], *rest]
    assert picks(bring_in(tmp_path, rows).study) == {"R_1": ANSWER}


def test_split_columns_are_matched_by_their_words_not_their_order(tmp_path):
    rows = [[row[0], *row[:0:-1]] for row in split(["1", "", "1", ""], codes="4321")]
    assert picks(bring_in(tmp_path, rows).study) == {"R_1": ANSWER}


def test_repeated_names_overwrite_nothing(tmp_path):
    rows = [
        ["Status", "ResponseId", "Q1", "Q1", "Status"],
        ["Response Type", "Response ID", PROMPT, PROMPT, "Status"],
        [ids("status"), ids("_recordId"), ids("QID4"), ids("QID5"), ids("Status")],
        ["0", "R_1", "None,zab", "nan,blé", "8"],
        ["1", "R_2", "None,zab", "nan,blé", "0"],
    ]
    plan = bring_in(tmp_path, rows)
    assert picks(plan.study) == {"R_1": [("Q1", "", 0b0110), ("Q2", "", 0b1001)]}
    assert plan.found.reading.left_out == {"preview": 1}


def test_numbers_without_words_are_read_by_the_qsf_or_come_with_a_note(tmp_path):
    choices = {str(n): {"Display": word} for n, word in enumerate(reversed(WORDS["Q1"]), 1)}
    question = {"QuestionID": "QID7", "DataExportTag": "Q1", "Choices": choices}
    elements = [
        {"Element": "BL", "Payload": []},
        {"Element": "SQ", "Payload": question | {"RecodeValues": {"4": "40", "2": "20"}}},
    ]
    qsf = save(tmp_path, json.dumps({"SurveyElements": elements}).encode(), name="s.qsf")
    plan = bring_in(tmp_path, joined("40,20", "2|4|1|3"), qsf=qsf)
    assert picks(plan.study) == {"R_1": ANSWER}
    assert "choice 1 was taken" not in str(plan.found.reading)
    assert "choice 1 was taken" in str(
        bring_in(tmp_path, joined("1,3", ""), slug="b").found.reading
    )


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (joined("13", ""), r"row 4, column B \(Q1\): '13' is not a choice"),
        (joined("null,zab", ""), r"row 4, column B \(Q1\): 'zab' is not a choice"),
        (joined("1,1", ""), "names a word twice"),
        (joined("1,2,3", ""), r"row 4, column B \(Q1\): 3 words are chosen"),
        (joined("1,2", "1|2|2|4"), r"row 4, column C \(Q1_DO\)"),
        (split(["1", "blé", "", ""]), r"row 4, column C \(Q1_2\): 'blé'"),
        ([row[:3] for row in joined("1,2", "")], "no column, or several, for .* Q2"),
        ([[c.replace("nan", "wug") for c in row] for row in split("1100")], r"header, column C"),
        ([[c.replace("...-", "...-x") for c in row] for row in legacy(True)], "header, column B"),
        (b"", "is empty"),
    ],
)
def test_a_fault_is_named_by_row_and_column(tmp_path, rows, message):
    with pytest.raises(SenseError, match=message):
        bring_in(tmp_path, rows)


def example_design(real_formats):
    choices = read_survey(real_formats / "examples/example.qsf").codings
    return [DESIGN_COLUMNS] + [
        [tag, "auditory", "", word, "target" if int(n) <= 3 else "distractor", f"0.{n}"]
        for tag in ("aud1", "aud2", "aud3", "aud4")
        for n, word in choices[tag].ids.items()
    ]


@pytest.mark.parametrize("name", ["joined_labels", "joined_numeric", "split_numeric"])
@pytest.mark.parametrize("same_tag_twice", [False, True])
def test_the_worked_examples_agree(tmp_path, real_formats, name, same_tag_twice):
    data = (real_formats / f"examples/example_{name}.csv").read_bytes()
    if same_tag_twice:
        names, rest = data.split(b"\n", 1)
        data = names.replace(b",aud2", b",aud1") + b"\n" + rest
    study = bring_in(tmp_path, data, design=example_design(real_formats)).study
    assert list(picks(study).values()) == [
        [("aud3", "6,5,4,3,2,1,0", 0b1010010), ("aud1", "3,0,6,1,5,2,4", 0b0000111)],
        [("aud2", "1,2,0,4,3,6,5", 0b0101001), ("aud4", "4,0,1,6,2,5,3", 0b0011100)],
    ]


@pytest.mark.parametrize(
    ("name", "responses"),
    [
        ("legacy2row_multiselect", 5),
        ("legacy3row_multiselect", 5),
        ("legacy3row_joined_displayorder", 6),
        ("modern_labels_split_multiselect", 45),
        ("modern_labels_split_displayorder", 14),
        ("modern_utc_few_columns", 15),
        ("twin_story_beliefs.header", 0),
        ("twin_targeting_fairness.header", 0),
    ],
)
def test_the_headers_of_real_exports(real_formats, name, responses):
    columns, rows, _ = open_export(TableFile(real_formats / f"samples/{name}.csv"), set(), set())
    assert len(list(rows)) == responses
    assert {"startdate", "enddate"} <= {column.key for column in columns}


def test_real_qsfs_name_their_choices(real_formats):
    recoded = read_survey(real_formats / "samples/legacy_multiselect.qsf").codings["q4"]
    assert (list(recoded.ids), list(recoded.recodes)) == (["1", "2", "3"], ["10", "11", "12"])
    for path in real_formats.glob("samples/twin_*.qsf"):
        assert read_survey(path).codings
