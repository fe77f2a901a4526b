"""Other programs' tables, read with no database."""

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from analysis.formats.trials import read_trials
from analysis.stats import item_scores
from predictor.sense.errors import SenseError
from predictor.sense.questions import Scale
from tests.predictor.sense.files.saving import SAVES, save


@pytest.fixture
def read(tmp_path):
    def reading(text, how="utf-8", **options):
        rows = [line.strip().split(",") for line in text.strip().splitlines()]
        return read_trials(save(tmp_path, rows, how), **options)

    return reading


def answers(responses):
    """Each answer as its person and each word's mark."""
    words = responses.design["word"].to_numpy()[responses.row]
    table = pd.DataFrame({"who": responses.people[responses.person], "word": words})
    table["mark"] = responses.mark
    return [
        (rows["who"].iloc[0], dict(zip(rows["word"], rows["mark"], strict=True)))
        for _, rows in table.groupby(responses.trial)
    ]


BEST_WORST = [
    ("a", {"null": 1, "blé": -1, "nan": 0}),
    ("a", {"null": 0, "blé": 1, "zib": -1}),
    ("b", {"null": -1, "blé": 0, "nan": 1}),
]
OTHERS = "Subject,Best,WORST,Option 1\na,null,blé,nan\nb,nan,null,blé\na,blé,zib,null"
ALL = "participant,best,worst,option1,option2,option3\n"


@pytest.mark.parametrize("how", SAVES)
def test_a_table_is_the_same_however_it_is_saved(read, how):
    responses = read(OTHERS, how)
    assert answers(responses) == BEST_WORST
    assert responses.design["question"].nunique() == 2


@pytest.mark.parametrize(
    "picks",
    [
        ("null,blé", "blé,zib", "NAN,Null"),
        ("1,2", "2,3", "1,3"),
        ("0,1", "1,2", "0,2"),
        ("option1,option2", "option2,option3", "Option 1,option3"),
    ],
)
def test_answers_may_name_the_item_its_number_or_its_column(read, picks):
    rows = "a,{},null,blé,nan\na,{},null,blé,zib\nb,{},nan,blé,null".format(*picks)
    assert answers(read(ALL + rows)) == BEST_WORST


@pytest.mark.parametrize(
    "text",
    [
        "participant,option1,option2,option3,choice\na,x,y,z,z|x",
        "participant,option1,option2,option3,choice1,choice2\na,x,y,z,z,x",
        "participant,option1,option2,option3,option4,response\na,z,y,x,NA,x; z",
    ],
)
def test_several_picks(read, text):
    responses = read(text)
    assert answers(responses) == [("a", {"x": 1, "y": 0, "z": 1})]
    assert set(responses.design["picks"]) == {2}


def test_columns_by_any_name_with_a_sound_as_the_cue(read):
    responses = read(
        """who,audio,left,right,key,voicing,rt
        1,bouba.wav,round,spiky,left,voiced,300
        1,kiki.wav,spiky,round,left,voiceless,400
        2,kiki.wav,round,spiky,right,voiceless,500""",
        columns={"participant": "WHO", "option1": "left", "option2": "right", "choice": "key"},
        dimension="shape",
    )
    scores = item_scores(responses)
    assert scores[["dimension", "cue", "item", "score"]].to_numpy().tolist() == [
        ["shape", "bouba.wav", "round", 1],
        ["shape", "bouba.wav", "spiky", 0],
        ["shape", "kiki.wav", "round", 0],
        ["shape", "kiki.wav", "spiky", 1],
    ]
    design = responses.design
    assert list(design["voicing"]) == ["voiced"] * 2 + ["voiceless"] * 2
    assert design["cue_sound"].equals(design["cue"]) and "rt" not in design


def test_what_a_program_writes_in_every_row_is_no_variable(read):
    rows = "a,ba,1,round,2024.2.4\na,ki,7,spiky,2024.2.4\nb,ba,2,round,2024.2.4"
    design = read(f"participant,word,response,shape,psychopyVersion\n{rows}").design
    assert "shape" in design and "psychopyVersion" not in design


@pytest.mark.parametrize(
    "trials",
    [
        "subject,word,response a,,0 a,ba,7 a,ki,1 a,,space b,ba,6 b,ki,2",
        "subject,option1,option2,response a,,,0 a,ba,ki,1 a,ba,mo,2 a,,,f b,ba,ki,1 b,ki,mo,2",
    ],
)
def test_the_button_that_ends_an_instruction_is_no_answer(read, capsys, trials):
    rows = trials.split()
    given = answers(read("\n".join(rows)))
    assert "2 with an answer but no item" in capsys.readouterr().err
    assert given == answers(read("\n".join(row for row in rows if ",," not in row)))
    with pytest.raises(SenseError, match="Too much"):
        read("\n".join([*rows, rows[1]]))


RATINGS = """participant,trial,dimension,item,response,Pitch,age,task,blank
    a,2,Size,mal,7,1.5,20,x,
    a,1,size,mil,1,2.5,20,y,
    a,3,size,mal,6,1.5,20,x,
    b,1,size,mal,NA,1.5,31,x,
    b,2,size,mil,2,2.5,31,y,
    b,2,size,mil,2,2.5,31,y,"""


def test_ratings_their_variables_and_what_is_left_out(read, capsys):
    responses = read(RATINGS)
    assert answers(responses) == [
        *(("a", {"mil": 1}), ("a", {"mal": 7}), ("a", {"mal": 6}), ("b", {"mil": 2}))
    ]
    assert responses.task == Scale(1, 7)
    assert responses.design[["modality", "Pitch", "item_task"]].to_numpy().tolist() == [
        ["Size", 1.5, "x"],
        ["Size", 2.5, "y"],
    ]
    said = capsys.readouterr().err
    for sentence in (
        "Columns left out: age (about people); blank (empty)",
        "1 without an answer",
        "1 repeating a row, trial number and all",
        "taken to run from 1 to 7",
        "met a question again: 1",
    ):
        assert sentence in said


def test_slips_in_a_variable_are_named_and_a_column_without_a_name_is_kept(read, capsys):
    rows = [f"{who}{n},{who},w{n},{n % 5 + 1},{n},{n % 2},x{n}" for who in "ab" for n in range(10)]
    text = "\n".join([",participant,item,response,pitch,voiced,", *rows])
    design = read(text.replace(",4,0,", ",4 Hz,0,").replace("b,w3,4,3,1", "b,w3,4,3,")).design
    assert list(design)[-2:] == ["pitch", "column 7"] and "column 1" not in design
    said = capsys.readouterr().err
    assert "row 6, column pitch: '4 Hz' is not a number" in said
    assert "voiced would be a variable, but it varies within 1 item, as in rows 5 and 15" in said


def test_what_one_person_alone_has_is_no_variable_of_the_items(read):
    design = read("participant,item,response,email\na,x,1,a@b.org\na,y,5,a@b.org").design
    assert "email" not in design


def test_a_file_of_items_adds_variables_and_media(read, tmp_path, capsys):
    rows = [["item", "pitch", "sound"], ["MAL", "9", "m.wav"], ["mul", "8", "u.wav"]]
    design = read(RATINGS, items=save(tmp_path, rows, name="items.csv")).design
    assert design[["pitch", "sound"]].fillna(0).to_numpy().tolist() == [[9, "m.wav"], [0, ""]]
    assert "Pitch" not in design and "items.csv lacks 1 item: mil" in capsys.readouterr().err


RATED = "participant,item,response\n"
CHOSEN = "participant,option1,option2,option3,choice\n"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("who,what,how\n1,x,2", {}, "which column of file.csv holds the answers.*who, what, how"),
        ("who,item,response\n1,x,2", {}, "which column of file.csv is the participant"),
        ("participant,best,option1\n1,x,y", {}, "is the worst"),
        ("participant,item,option1,option2,response,choice\n1,c,x,y,2,x", {}, "both choose and"),
        (RATED, {}, "no rows under it"),
        (RATED + "a,x,", {}, "No row of file.csv holds a whole answer"),
        (RATED + "a,x,1\n,y,5", {}, "row 3, column participant: the cell is empty"),
        (RATED + "a,,1\na,,5", {}, "No row of file.csv names an item"),
        (RATED + "a,x,1\na,y,99", {}, "run from 1 to 99, which is no usual scale"),
        (RATED + "a,x,1\na,y,99", {"scale": (1, 7)}, "row 3, column response: '99' is outside"),
        (RATED + "a,x,1\na,y,2.5", {}, "row 3.*not a whole number"),
        (RATED + "a,x,1\na,y,high", {}, "row 3.*not a number"),
        (RATED + "a,x,1", {"scale": (7, 1)}, "Give the lower end first"),
        (RATED + "a,x,1", {"columns": {"item": "nope"}}, "no column nope"),
        (RATED + "a,x,1", {"columns": {"thing": "item"}}, "'thing' is no role"),
        (RATED + "a,x,1", {"columns": {"cue": "item", "item": "item"}}, "only one role"),
        ("participant,item,response,Response\na,x,1,2", {}, "two columns named Response"),
        ("participant,item,response,simulated\na,x,1,1\nb,x,5,0", {}, "need a file each"),
        ("participant,item,response,scale\na,x,1,size\nb,x,5,shape", {}, "values of scale.*dim"),
        (CHOSEN + "a,x,y,z,x\na,x,y,z,w", {}, "row 3, column choice: 'w' is not one of"),
        (CHOSEN + "a,x,y,x,y", {}, "row 2: 'x' is among the options twice"),
        (CHOSEN + "a,x,y,z,1\nb,x,y,z,2", {}, "whether the first option is 0 or 1"),
        (CHOSEN + "a,x,y,z,x\nb,x,y,z,y\nc,x,y,z,x|y", {}, "row 4: this answer picks 2 of 3"),
        (CHOSEN + "a,x,y,z,x|y|z", {}, "row 2 asks for 3 of 3"),
        (CHOSEN + "a,x,y,z,x", {"scale": (1, 7)}, "have no scale"),
        (ALL + "a,x,x,x,y,z", {}, "row 2, column worst: 'x' is picked twice"),
        (ALL + "a,x,y,x,y,z\nb,x,y,x,y,z\nc,xx,y,x,y,z", {}, "row 4, column best: 'xx' is not"),
        (ALL + "a,A,B,x,y,z\nb,C,A,u,v,w", {}, "row 2, column best: 'A' is not"),
    ],
)
def test_a_doubt_is_asked_and_a_fault_is_named(read, text, options, message):
    with pytest.raises(SenseError, match=message):
        read(text, **options)


def test_she_can_say_that_no_column_is_the_dimension(read):
    text = "participant,item,response,scale\na,x,1,first\na,x,5,second"
    assert list(item_scores(read(text, columns={"dimension": ""}))["score"]) == [3]
    assert list(item_scores(read(text, columns={"dimension": "scale"}))["score"]) == [1, 5]


WORDS = ["null", "None", "é", "a,b", "=x", "17", "Polish", "polish", "two words", '"']


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    sets=st.lists(
        st.lists(st.sampled_from(WORDS), min_size=3, max_size=5, unique=True), min_size=1
    ),
    how=st.sampled_from(sorted(set(SAVES) - {"xlsx"})),
    shuffle=st.randoms(),
)
def test_any_best_worst_answers_are_read_as_they_were_given(tmp_path, sets, how, shuffle):
    rows = [["participant", "trial", "best", "worst", *(f"option{n}" for n in range(1, 6))]]
    for words in sets:
        shown = shuffle.sample(words, len(words))
        rows.append(["p", str(len(rows)), *words[:2], *shown, *[""] * (5 - len(words))])
    expected = [("p", dict(zip(words, [1, -1, 0, 0, 0], strict=False))) for words in sets]
    assert answers(read_trials(save(tmp_path, rows, how))) == expected


def test_words_that_share_an_item_number_keep_their_own_scores(read):
    text = "participant,item,word,response\na,1,bouba,7\nb,1,kiki,1\na,2,mil,2\nb,2,mal,6"
    scores = item_scores(read(text)).set_index("item")["score"]
    assert scores.to_dict() == {"bouba": 7, "kiki": 1, "mal": 6, "mil": 2}
    assert list(read(text).design["item_item"]) == [1, 1, 2, 2]
    assert list(item_scores(read(text, columns={"item": "item"}))["score"]) == [4, 4]


def test_an_instruction_logged_as_a_stimulus_is_no_item_and_leaves_the_scale_alone(read):
    rows = "a,<p>Press to begin</p>,0\na,bouba,1\na,kiki,7\nb,<p>Press to begin</p>,0\nb,bouba,2"
    responses = read(f"participant,stimulus,response\n{rows}")
    assert (list(responses.design["word"]), responses.task) == (["bouba", "kiki"], Scale(1, 7))
    phrases = read("participant,stimulus,response\na,cold tea,0\na,hot tea,4\na,tea,2")
    assert len(phrases.design) == 3


def test_an_end_that_stands_apart_may_be_a_code_for_no_answer(read):
    rows = "".join(f"p{n},w{n % 5},{n % 7 + 1}\n" for n in range(47))
    text = f"participant,item,response\n{rows}p47,w1,9"
    with pytest.raises(SenseError, match="run from 1 to 9, but none is 8"):
        read(text)
    assert read(text, scale=(1, 9)).task == read(f"{text}\np48,w1,8").task == Scale(1, 9)
