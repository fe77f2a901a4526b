from collections import Counter
from itertools import chain, islice

import pytest
from django.core.management import CommandError

from harness.media import picture, sound, write_files
from predictor.media.stored import missing_media
from predictor.models import StimulusSet
from predictor.sense.questions import TASKS, Scale
from predictor.stimuli import design_table
from sense_study.survey.models import Study
from sense_study.survey.running.content import content_of, dealt_in_turn
from tests.helpers import run

pytestmark = pytest.mark.usefixtures("db", "own_home")
ASK = "--ask", "size=Which is big?"


@pytest.fixture
def items(tmp_path):
    rows = [f"{word},{len(word)}" for word in ["a", "bb", "Cé", "dd", "e", "ff", "g", "hh", "i"]]
    (path := tmp_path / "items.csv").write_text("\n".join(["word,Letters", *rows]), "utf-8")
    return path


def composed(*options):
    printed = run("compose", "own", *options)
    return Study.objects.get(slug="own"), printed


@pytest.mark.parametrize("task", TASKS)
def test_a_draft_of_each_task_keeps_her_columns_and_copies_whole(items, task):
    study, printed = composed("--items", items, "--task", task, *ASK, "--people", 18, "--pages", 2)
    design, record = design_table(study.stimuli, details=True), study.stimuli.provenance
    assert (study.state, study.stimuli.task.name) == ("draft", task)
    assert study.questions_per_participant == 2
    assert (design["Letters"] == design["word"].str.len()).all()
    assert set(design["word"].value_counts()) == {record["composed"]["rounds"]}
    assert record["composed"]["file"]["name"] == "items.csv"
    judgements = 4 * record["composed"]["set_size"]
    assert f"18 people give each of the 9 items {judgements} judgements." in printed.out
    run("study", "copy", "own", "again")
    copy = Study.objects.get(slug="again")
    assert design_table(copy.stimuli, details=True).equals(design)
    assert (copy.debrief, copy.stimuli.provenance) == (study.debrief, record)


@pytest.mark.parametrize("task", TASKS)
def test_the_balancer_gives_each_item_the_judgements_that_were_promised(items, task):
    study, _ = composed("--items", items, "--task", task, *ASK, "--people", 36, "--pages", 5)
    shown = content_of(study)
    pages = chain.from_iterable(islice(dealt_in_turn(study, shown, 0), 36))
    counts = Counter(word for page in pages for word in shown.asked(page.question).words)
    promised = 20 * study.stimuli.provenance["composed"]["set_size"]
    assert len(counts) == 9
    assert all(abs(count - promised) <= 1 for count in counts.values())


def test_her_spellings_survive_an_export_and_an_import(tmp_path):
    words = ["Polish", "polish", '"oh, dear"', "crème brûlée", "=1+1", "NA", "7"]
    (path := tmp_path / "own.csv").write_text("\n".join(["item", *words]), "utf-8")
    study, _ = composed("--items", path, "--task", "best-worst", *ASK)
    run("export", "own", "--format", "design", "--out", path)
    run("import_study", "again", "--design", path)
    assert design_table(Study.objects.get(slug="again").stimuli).equals(design_table(study.stimuli))


def test_labels_go_to_all_dimensions_or_to_one(items):
    labels = "--labels", "no", "yes", "--labels", "size=small | big"
    options = "--items", items, "--task", "scale", *ASK, "age=How old?", "--points", -3, 3
    stimuli = composed(*options, *labels)[0].stimuli
    assert stimuli.task == Scale(-3, 3)
    assert dict(stimuli.questions.values_list("modality", "labels")) == {
        "size": "small | big",
        "age": "no | yes",
    }


def test_a_pools_words_bring_their_ratings_and_no_giveaway(stored_pool):
    options = "--pool", "made-up", "--count", 40, "--task", "scale", "--ask", "haptic=Rough?"
    design = design_table(composed(*options)[0].stimuli, details=True).set_index("word")
    known = stored_pool.on("haptic").set_index("word").loc[design.index]
    assert len(design) == 40
    assert design["rating"].tolist() == known["rating"].tolist()
    assert not known["giveaway"].any()


def test_a_folder_alone_gives_its_files_as_items(tmp_path):
    write_files(tmp_path / "m", {"a.wav": sound(), "deep/b.png": picture(), "notes.txt": b"x"})
    study, printed = composed("--media", tmp_path / "m", "--task", "scale", *ASK)
    assert {*study.stimuli.items.values_list("word", "sound", "picture")} == {
        ("a", "a.wav", ""),
        ("b", "", "b.png"),
    }
    assert not missing_media(study.stimuli)
    assert "notes.txt" in printed.err


def test_a_missing_file_is_named_and_leaves_nothing(tmp_path):
    write_files(tmp_path / "m", {"a.wav": sound(), "items.csv": b"item,sound\na,a.wav\nb,b.wav"})
    with pytest.raises(CommandError, match=r"Missing: b\.wav"):
        composed(
            "--items", tmp_path / "m/items.csv", "--media", tmp_path / "m", "--task=scale", *ASK
        )
    assert not StimulusSet.objects.exists()


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (ASK, "Give the items"),
        (("--pool", "shipped", *ASK), "go together"),
        (("--pool", "shipped", "--count", 10**6, *ASK), "can give 1 to"),
        (("--pool", "shipped", "--count", 9, "--ask", "How big?"), "names no dimension"),
    ],
)
def test_mistakes_are_told(options, said):
    with pytest.raises(CommandError, match=said):
        composed("--task", "scale", *options)
