from zipfile import ZipFile

import pandas as pd
import pytest

from harness.media import picture, sound, write_files
from harness.studies import make_study
from predictor.media.packing import pack_media
from predictor.media.stored import attach_media, media_of, wanted_by
from predictor.sense.errors import SenseError
from predictor.sense.media.checking import checked_media

pytestmark = pytest.mark.usefixtures("db", "own_home")

FILES = {
    **{"Ba.wav": sound(200), "ba.wav": sound(300), "x/ba.mp3": sound(400, format="MP3")},
    **{"é?.ogg": sound(500, format="OGG"), "語.wav": sound(600), "ba.bmp": picture(format="BMP")},
}
SOUNDS = ["Ba.wav", "ba.wav", "..\\x\\ba.mp3", "é?.ogg", "語"]


def study_from(source, slug):
    design = pd.DataFrame({"word": list("abcde"), "sound": SOUNDS, "picture": "ba.bmp"})
    stimuli = make_study(slug, design.assign(question="Q1", modality="m", prompt="?")).stimuli
    with checked_media(source, wanted_by(stimuli)) as checked:
        attach_media(stimuli, checked)
    assert checked.notes() == []
    return stimuli


@pytest.fixture
def stimuli(tmp_path):
    stimuli = study_from(write_files(tmp_path / "own", FILES), "first")
    stimuli.media.filter(name="ba.wav").update(voice="a-voice", phonemes="bˈɑː", levelled=True)
    stimuli.show_spelling = True
    with ZipFile(tmp_path / "bundle.zip", "w") as archive:
        archive.writestr("materials/design.csv", "word")
        assert pack_media(archive, stimuli) == 6
    with ZipFile(tmp_path / "bundle.zip") as archive:
        archive.extractall(tmp_path / "bundle")
    return stimuli


def facts(stimuli):
    rows = media_of(stimuli).items()
    return {
        want: (row.path.read_bytes(), row.voice, row.phonemes, row.levelled) for want, row in rows
    }


@pytest.mark.parametrize("source", ["bundle.zip", "bundle", "bundle/materials/media"])
def test_packed_media_come_back_whatever_their_names(stimuli, tmp_path, source):
    again = study_from(tmp_path / source, "second")
    assert facts(again) == facts(stimuli)
    assert again.show_spelling
    assert {path.name for path in (tmp_path / "bundle/materials/media").iterdir()} == {
        *("ba.wav", "ba.2.wav", "x-ba.wav", "e.wav", "sound.wav", "ba.png", "sense-media.json")
    }


def test_a_file_that_was_swapped_is_not_credited_to_the_voice(stimuli, tmp_path):
    write_files(tmp_path / "bundle/materials/media", {"ba.2.wav": sound(999)})
    assert not study_from(tmp_path / "bundle", "second").media.exclude(voice="")


@pytest.mark.parametrize("content", [b"", b"[]", b'{"files": [1]}', b"\xff"])
def test_a_damaged_list_is_named(stimuli, tmp_path, content):
    write_files(tmp_path / "bundle/materials/media", {"sense-media.json": content})
    with pytest.raises(SenseError, match=r"sense-media\.json is damaged"):
        study_from(tmp_path / "bundle", "second")
