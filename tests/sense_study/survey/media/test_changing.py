from zipfile import ZipFile

import pytest
from django.core.management import CommandError

from harness.media import make_shapes_study, picture, shapes_files, sound, write_files
from predictor.media.packing import pack_media
from predictor.media.presenting import presented
from predictor.media.stored import clear_orphans
from predictor.sense.errors import SenseError
from sense_study.survey.media.uploading import upload_media
from sense_study.survey.models import Study
from sense_study.survey.studies.access import COMMAND_LINE, study_named
from sense_study.survey.studies.lifecycle import delete_study
from tests.helpers import run
from tests.sense_study.survey.media.helpers import actions, contents, listing, states, stored_files


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_a_study_opens_only_once_its_files_have_come(tmp_path):
    files = shapes_files()
    late = {"KIKI.WAV": files.pop("kiki.wav"), "notes.txt": b"x"}
    study = make_shapes_study(tmp_path / "first", files=files, state="draft")
    assert states(study)["kiki"] == "missing"
    with pytest.raises(CommandError, match=r"missing: kiki\.wav"):
        run("study", "open", "shapes")
    told = run("media", "shapes", write_files(tmp_path / "late", late)).err
    assert "Stored: kiki.wav." in told
    assert "left out: notes.txt" in told
    assert contents(study)["kiki"] == late["KIKI.WAV"]
    run("study", "open", "shapes")
    assert actions(study) == ["uploaded media", "opened"]


def test_one_file_is_replaced_under_a_new_address_and_the_old_one_goes(shapes, tmp_path, committed):
    before = presented(shapes.stimuli)
    write_files(tmp_path, {"take 2.WAV": sound(300), "bad.png": b"<svg/>", "a.gif": b"GIF89a"})
    with committed():
        run("media", "shapes", "--replace", f"bouba={tmp_path / 'take 2.WAV'}")
    after = presented(shapes.stimuli)
    assert [word for word in before if before[word] != after[word]] == ["bouba"]
    assert (contents(shapes)["bouba"], stored_files()) == (sound(300), 4)
    for pair, fault in [
        ("round=bad.png", "bad.png is damaged"),
        ("round=a.gif", "neither a sound"),
        ("round=none.png", "There is no file"),
        ("oval=bad.png", "'oval' is not one of"),
    ]:
        with pytest.raises(CommandError, match=fault):
            run("media", "shapes", "--replace", pair.replace("=", f"={tmp_path}/"))
    assert presented(shapes.stimuli) == after


def test_written_words_take_files_named_after_them_and_none_is_left_out(written, tmp_path):
    told = run("media", "written", write_files(tmp_path / "a", {"Bouba.mp3": sound(format="MP3")}))
    assert "Still missing" in told.err
    assert states(written) == {"bouba": "uploaded", "kiki": "missing"}  # the options stay written
    run("media", "written", "--written")
    assert states(written) == {}
    with pytest.raises(CommandError, match=r"holds other\.wav, but the items want bouba\.wav"):
        run("media", "written", write_files(tmp_path / "b", {"other.wav": sound()}))


def test_our_instructions_follow_the_items_and_hers_stay(written, tmp_path):
    Study.objects.update(debrief="Her own words.")
    files = {f"{word}.wav": sound() for word in ("bouba", "kiki", "maluma", "takete")}
    run("media", "written", write_files(tmp_path / "a", files))
    study = study_named("written")
    assert ("about sounds." in study.instructions, study.debrief) == (True, "Her own words.")
    run("media", "written", "--written")
    assert study_named("written").instructions == written.instructions != study.instructions


def test_a_picture_does_not_take_a_recording_that_happens_to_have_its_name(shapes, tmp_path):
    told = run("media", "shapes", write_files(tmp_path / "files", {"round.wav": sound()})).err
    assert "left out: round.wav" in told
    assert not presented(shapes.stimuli)["round"].sound


@pytest.mark.parametrize(
    "change",
    [
        ["--show-spelling"],
        ["--remove", "kiki"],
        ["--written"],
        ["--replace", "kiki={}/kiki.wav"],
        ["{}"],
        ["--replace", "kiki={}/round.png"],
    ],
)
def test_an_open_studys_media_cannot_change(shapes, tmp_path, change):
    run("study", "open", "shapes")
    other = write_files(tmp_path / "other", {"kiki.wav": sound(111), "round.png": picture()})
    before = presented(shapes.stimuli), contents(shapes)
    with pytest.raises(CommandError, match="copy the study"):
        run("media", "shapes", *(part.format(other) for part in change))
    assert (presented(study_named("shapes").stimuli), contents(shapes)) == before


def test_nor_by_an_upload_that_began_before_it_opened(shapes, tmp_path):
    before, other = contents(shapes), write_files(tmp_path / "other", {"kiki.wav": sound(111)})
    with pytest.raises(SenseError, match="copy the study"):
        upload_media(shapes, COMMAND_LINE, other, lambda *_: Study.objects.update(state="open"))
    assert contents(shapes) == before


@pytest.mark.parametrize("source", ["files", "bundle.zip"])
def test_a_lost_file_is_put_back_at_its_address_and_no_other_in_its_place(shapes, tmp_path, source):
    run("study", "open", "shapes")
    before = listing(shapes), contents(shapes)
    with ZipFile(tmp_path / "bundle.zip", "w") as archive:
        pack_media(archive, shapes.stimuli)
    for row in shapes.stimuli.media.all():
        row.path.unlink()
    with pytest.raises(CommandError, match=r"differ from what the study opened with: kiki\.wav"):
        run("media", "shapes", write_files(tmp_path / "other", {"kiki.wav": sound(111)}))
    assert set(states(shapes).values()) == {"missing"}
    assert "Put back" in run("media", "shapes", tmp_path / source).err
    assert (listing(shapes), contents(shapes)) == before
    assert "already" in run("media", "shapes", tmp_path / source).err


def test_a_study_that_was_run_elsewhere_can_be_given_its_files_later(tmp_path):
    study = make_shapes_study(tmp_path / "a", files={"kiki.wav": sound(880, 0.5)}, state="closed")
    run("media", "shapes", write_files(tmp_path / "b", shapes_files()))
    assert set(states(study).values()) == {"uploaded"}


def test_a_copy_has_its_own_files_which_outlive_the_first(shapes, committed, monkeypatch):
    before = contents(shapes)
    run("media", "shapes", "--show-spelling")
    run("study", "copy", "shapes", "again")
    assert stored_files() == 8
    with committed():
        delete_study(shapes)
    monkeypatch.setattr("predictor.media.stored.ORPHAN_SECONDS", -60)
    clear_orphans()
    copy = study_named("again")
    assert (contents(copy), stored_files(), copy.stimuli.show_spelling) == (before, 4, True)
    copy.stimuli.media.filter(kind="sound").delete()
    clear_orphans()
    assert stored_files() == 2
