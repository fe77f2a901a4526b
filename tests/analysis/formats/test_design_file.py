import csv

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from analysis.formats.design_file import read_design, with_prompts
from analysis.formats.ngram_file import read_ngram_ratings
from analysis.people.reading import study_design
from harness.media import shapes_files, write_files
from harness.studies import make_study, task_design
from predictor.media.stored import missing_media
from predictor.sense.errors import SenseError
from predictor.sense.modalities import prompt
from predictor.sense.questions import TASKS, Scale
from predictor.sense.questions.design import task_of
from sense_study.survey.models import Study
from sense_study.survey.running.content import page_count
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.lifecycle import copy_study, open_demo
from tests.analysis.formats.files import DESIGN, export
from tests.helpers import run
from tests.predictor.sense.files.saving import SAVES, save

EXPECTED = [[*row[:-1], float(row[-1])] for row in DESIGN[1:]]


def changed(row, column, value):
    rows = [list(cells) for cells in DESIGN]
    rows[row - 1][DESIGN[0].index(column)] = value
    return rows


@pytest.mark.parametrize("how", SAVES)
def test_a_design_is_the_same_however_it_is_saved(tmp_path, how):
    assert read_design(save(tmp_path, DESIGN, how))[0].to_numpy().tolist() == EXPECTED


def test_a_design_typed_by_hand(tmp_path):
    rows = [
        ["Rating", "Word ", "ROLE", "Modality", "Question"],
        ["0,9", "wug", "Target", "Foot/leg", "A"],
        ["0,8", "dax", "TARGET", "Warmth", "B"],
        ["0,2", "fep", "Distractor", "foot leg", "a"],
        ["0,1", "wug", "distractor", "warmth", "B"],
    ]
    design, _ = read_design(save(tmp_path, rows, "cp1252-semicolons"))
    assert with_prompts(design).to_numpy().tolist() == [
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
    ratings, _ = read_ngram_ratings(
        save(tmp_path, rows, how), read_design(save(tmp_path, DESIGN, name="d"))[0]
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
        read_ngram_ratings(save(tmp_path, rows), read_design(save(tmp_path, DESIGN, name="d"))[0])


def typed(tmp_path, text, said=None):
    rows = [line.strip().split(",") for line in text.strip().splitlines()]
    design, reading = read_design(save(tmp_path, rows))
    (said if said is not None else []).append(str(reading))
    return design


SHAPES = """Question,Dimension,Prompt,Audio,Image,Voicing,Remarks
    1,shape,Which shape has this name?,bouba.wav,round.png,voiced,
    1,shape,,bouba.wav,spiky.bmp,voiced,
    2,shape,,kiki.wav,round.png,voiceless,
    2,shape,,kiki.wav,spiky.bmp,voiceless,"""


def test_no_column_is_dropped_in_silence(tmp_path):
    design = typed(tmp_path, SHAPES, notes := [])
    assert design[["word", "picture", "cue", "cue_sound", "Voicing"]].iloc[3].tolist() == [
        *("spiky", "spiky.bmp", "kiki", "kiki.wav", "voiceless")
    ]
    assert design["prompt"][1] == "Which shape has this name?"
    said = " ".join(notes)
    for words in "Audio (sound)", "read as the cue's", "left out: Remarks":
        assert words in said


def test_a_design_and_its_media_make_a_draft_that_people_can_answer(db, own_home, tmp_path):
    typed(tmp_path, SHAPES)
    folder = write_files(tmp_path / "media", shapes_files())
    printed = run("import_study", "s", "--design", tmp_path / "file.csv", "--media", folder)
    assert "Sounds and pictures: 4 of 4" in printed.out
    study = Study.objects.get()
    assert study.state == "draft" and not missing_media(study.stimuli)
    open_demo(study, COMMAND_LINE)
    assert study.state == "open" and page_count(study) == 2


def test_a_scale_needs_only_its_ends(tmp_path):
    design = typed(
        tmp_path, "question,modality,item,scale_low,scale_high\n1,size,mal,-3,3\n2,size,mil"
    )
    assert task_of(design) == Scale(-3, 3)
    assert set(with_prompts(design)["prompt"]) == {"How strongly does this relate to size?"}


@pytest.mark.parametrize(
    ("more", "first", "second", "message"),
    [
        ("task", "Best Worst", "", "row 2, column question: '1' needs at least 3 items"),
        ("task", "scale", "", "has 2 items, but a scale rates one at a time"),
        ("task", "rank", "", "row 2, column task: 'rank' must be one of"),
        ("task", "choose", "scale", "row 3, column task: 'scale' differs"),
        ("picks", "2", "", "asks for 2 of 2"),
        ("picks", "0.5", "", "must be a whole number"),
        ("labels", "a | b", "", "has labels"),
        ("cue", "x", "y", "row 3, column cue: 'y' differs"),
        ("cue_sound", "x.wav", "y.wav", "row 3, column cue"),
        ("task,scale_low", "choose,1", "", "scale_low, which means nothing"),
        ("cue,cue_sound,sound", "mal,x.wav,y.wav", ",,z.wav", "'x.wav' is a second sound"),
    ],
)
def test_a_question_that_nobody_could_answer_is_refused(tmp_path, more, first, second, message):
    with pytest.raises(SenseError, match=message):
        typed(tmp_path, f"question,modality,word,{more}\n1,size,mal,{first}\n1,size,mil,{second}")


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    task=st.sampled_from(list(TASKS)),
    prefix=st.sampled_from(["", "=", "-", "'", "é, ", '"', "1"]),
    cue=st.sampled_from([{}, {"cue": "+ba", "cue_sound": "ba.wav"}]),
    how=st.sampled_from(list(SAVES)),
)
def test_any_design_survives_export_a_resave_and_import(db, tmp_path, task, prefix, cue, how):
    design = task_design(task, **cue)
    design = design.assign(word=prefix + design["word"], Code="00" + design["word"].str[4:])
    with transaction.atomic():
        study = make_study(design=design)
        with export(tmp_path, "trial", "design").open(encoding="utf-8", newline="") as file:
            path = save(tmp_path, list(csv.reader(file)), how)
        run("import_study", "copy", "--design", path)
        assert_frame_equal(study_design(Study.objects.get(slug="copy")), study_design(study))
        transaction.set_rollback(True)


@pytest.mark.parametrize(
    ("option", "answers"),
    [
        ("--responses", b"ResponseId,Finished,Q1\nR_1,1,mal"),
        ("--trials", b"participant,option1,option2,choice\na,mal,mil,mal"),
    ],
)
def test_only_a_draft_is_given_a_prompt(db, tmp_path, option, answers):
    design = save(tmp_path, b"question,modality,word\nQ1,size,mal\nQ1,size,mil", name="design.csv")
    assert "were given one" in run("import_study", "draft", "--design", design).err
    run("import_study", "done", "--design", design, option, save(tmp_path, answers))
    draft, done = (Study.objects.get(slug=slug) for slug in ("draft", "done"))
    assert draft.stimuli.questions.get().prompt == prompt("size", 1)
    assert done.stimuli.questions.get().prompt == ""
    with pytest.raises(SenseError, match="Give each question a prompt"):
        open_demo(copy_study(done, "again", COMMAND_LINE), COMMAND_LINE)
