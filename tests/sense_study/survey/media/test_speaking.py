from io import BytesIO

import pytest
import soundfile
from django.core.management import CommandError

from harness.media import sound, write_files
from predictor.media.methods import media_sentences
from predictor.media.presenting import presented
from predictor.sense.errors import SenseError
from predictor.sense.media.loudness import loudness
from predictor.sense.speech import voices
from sense_study.survey.media.speaking import speak_study
from sense_study.survey.models import Study
from sense_study.survey.studies.access import COMMAND_LINE, study_named
from tests.helpers import run
from tests.sense_study.survey.media.helpers import actions, contents, listing, states

pytestmark = pytest.mark.usefixtures("encoders")


def changed(before, after):
    return [item for item in after if after[item] != before.get(item)]


def test_cues_and_options_are_spoken_once_and_corrections_last(written):
    assert "spoke 4 words" in run("speak", "written").err
    first = contents(written)
    assert len(set(first.values())) == 4
    assert listing(written)["bouba"]["phonemes"] == "bˈaʊbə"
    assert {item.text for item in presented(written.stimuli).values()} == {""}
    assert "No word needs" in run("speak", "written").err

    assert "bouba is now /bˈuːbə/" in run("speak", "written", "--say", "bouba=BOO-buh").err
    assert changed(first, contents(written)) == ["bouba"]
    run("speak", "written", "--voice", "en_US-john-medium", "--show-spelling")
    assert len(changed(first, contents(written))) == 4
    assert listing(written)["bouba"]["phonemes"] == "bˈuːbə"
    methods = " ".join(media_sentences(study_named("written").stimuli))
    assert "(voice en_US-john-medium), each at -23 LUFS" in methods
    assert "except for 1 that the researchers specified" in methods
    assert "was shown as well" in methods

    run("speak", "written", "--say", "bouba=")
    row = listing(written)["bouba"]
    assert (row["voice"], row["phonemes"]) == ("en_US-john-medium", "bˈaʊbə")
    assert actions(written).count("synthesised speech") == 4


def test_her_own_recording_is_as_loud_as_the_voice_and_is_never_spoken_over(written, tmp_path):
    run("speak", "written")
    own = write_files(tmp_path / "own", {"kiki.wav": sound()})
    assert "loudness of the synthetic voice" in run("media", "written", own).err
    hers = contents(written)["kiki"]
    assert loudness(*soundfile.read(BytesIO(hers))) == pytest.approx(-23, abs=0.05)
    run("speak", "written", "--voice", "en_US-john-medium")
    with pytest.raises(CommandError, match="Your own recording is kept for kiki"):
        run("speak", "written", "--say", "kiki=kee-kee")
    assert contents(written)["kiki"] == hers
    assert "supplied 1 recording (0.30 s), brought to -23" in media_sentences(written.stimuli)[-1]

    run("study", "copy", "written", "again")
    run("media", "again", "--remove", "kiki")
    run("speak", "again")
    assert states(study_named("again"))["kiki"] == "synthetic"

    run("study", "open", "written")
    written.stimuli.media.get(name="kiki").path.unlink()
    run("media", "written", own)
    assert contents(written)["kiki"] == hers


def test_nor_is_one_that_arrives_while_the_voice_is_at_work(written, tmp_path):
    own = write_files(tmp_path / "own", {"kiki.wav": sound()})
    speak_study(written, COMMAND_LINE, progress=lambda *_: run("media", "written", own))
    assert contents(written)["kiki"] == sound()
    assert list(states(written).values()).count("synthetic") == 3


def test_a_study_that_opens_meanwhile_stays_as_it_opened(written):
    with pytest.raises(SenseError, match="copy the study"):
        speak_study(written, COMMAND_LINE, progress=lambda *_: Study.objects.update(state="open"))
    assert states(written) == {}


def test_a_part_that_was_left_written_stays_written(written):
    run("speak", "written", "--only", "cues")
    run("speak", "written", "--say", "kiki=KEE-kee")
    assert states(written) == {"bouba": "synthetic", "kiki": "synthetic"}
    run("speak", "written", "--only", "options")
    assert len(states(written)) == 4


def test_a_picture_is_not_named_aloud(shapes):
    run("media", "shapes", "--remove", "kiki")
    assert "spoke 1 word." in run("speak", "shapes").err
    assert [item for item, state in states(shapes).items() if state == "synthetic"] == ["kiki"]


def test_two_words_never_share_a_synthetic_recording(written):
    written.stimuli.items.filter(word__in=["bouba", "maluma"]).update(sound="kiki")
    run("speak", "written")
    assert len(set(contents(written).values())) == 4


def test_words_that_came_out_alike_are_pointed_out(written):
    told = run("speak", "written", "--say", "kiki=bouba").err
    assert "Listen first to bouba (sounds the same as kiki)" in told


@pytest.mark.parametrize(
    ("say", "fault"), [("kiki", "Write WORD="), ("koko=a", "not among"), ("kiki=/☃/", "no sound")]
)
def test_a_slip_changes_nothing(written, say, fault):
    with pytest.raises(CommandError, match=fault):
        run("speak", "written", "--say", say)
    assert states(written) == {}


def test_without_the_extra_it_says_what_to_install(written, monkeypatch, as_):
    monkeypatch.setattr(voices, "find_spec", lambda name: None)
    voices.load_voice.cache_clear()
    with pytest.raises(CommandError, match="pip install piper-tts"):
        run("speak", "written")
    page = as_("editor").get("/admin/studies/written/media/").text
    assert "pip install piper-tts" in page
    assert "Speak the words" not in page


def test_a_vetoed_words_replacement_needs_a_recording_of_its_own(stored_pool):
    run("design", "d", "--pool", stored_pool.name, "--modalities", "auditory", "--questions", 2)
    study = study_named("d")
    run("speak", "d")
    before = contents(study)
    word = next(iter(before))
    assert "missing" in run("veto", "d", word).err
    new = [item for item, state in states(study).items() if state == "missing"]
    assert new == sorted(set(states(study)) - set(before)) != []
    assert not study.stimuli.media.filter(name=word)
    run("speak", "d")
    assert changed(before, after := contents(study)) == new
    assert before[word] not in after.values()
