import re
from io import BytesIO

import numpy as np
import pytest
import soundfile

from harness.media import make_shapes_study, shapes_files
from harness.studies import make_study
from predictor.media.methods import media_sentences
from predictor.media.presenting import has_sound, presented, sound_check

pytestmark = pytest.mark.usefixtures("db", "own_home")


@pytest.fixture
def stimuli(tmp_path):
    return make_shapes_study(tmp_path / "files").stimuli


def test_an_item_shows_no_spelling_unless_she_chooses_it(stimuli):
    shown = presented(stimuli)
    assert {item.text for item in shown.values()} == {""}
    assert re.fullmatch(r"/media/[0-9a-f]{32}\.wav", shown["bouba"].sound)
    assert re.fullmatch(r"/media/[0-9a-f]{32}\.png", shown["spiky"].picture)
    assert (shown["spiky"].width, shown["spiky"].height, shown["spiky"].alt) == (30, 50, "Picture")
    stimuli.show_spelling = True
    assert presented(stimuli)["bouba"].text == "bouba"
    assert has_sound(stimuli)


def test_a_written_study_has_nothing_to_present_or_to_report():
    stimuli = make_study().stimuli
    assert (presented(stimuli), has_sound(stimuli), media_sentences(stimuli)) == ({}, False, [])


def test_methods_describe_only_files_that_are_there(stimuli):
    counts = "Of the 4 items, 2 had a recording and 2 had a picture."
    assert media_sentences(stimuli) == [
        counts,
        "The spelling of these items was not shown.",
        "The researchers supplied 2 recordings (0.30 to 0.50 s), played with no change in level.",
    ]
    assert media_sentences(stimuli, shown_here=False) == [counts]
    stimuli.media.all().delete()
    assert media_sentences(stimuli) == [counts]


def test_a_file_is_served_with_no_query_and_no_name(stimuli, client, django_assert_num_queries):
    address = presented(stimuli)["bouba"].sound
    with django_assert_num_queries(0):
        response = client.get(address)
    assert response.getvalue() == shapes_files()["bouba.wav"]
    assert response["Content-Type"] == "audio/wav"
    assert response["X-Content-Type-Options"] == "nosniff"
    assert "immutable" in response["Cache-Control"]
    assert "bouba" not in str(response.headers)
    head = client.head(address)
    assert (head.getvalue(), head["Content-Length"]) == (b"", response["Content-Length"])
    assert client.post(address).status_code == 405


@pytest.mark.parametrize(
    ("asked", "first", "last"),
    [("0-1", 0, 1), ("0-0", 0, 0), ("9643-", 9643, 9643), ("-4", 9640, 9643), ("5-99999", 5, 9643)],
)
def test_a_part_is_served(stimuli, client, asked, first, last):
    response = client.get(presented(stimuli)["bouba"].sound, headers={"Range": f"bytes={asked}"})
    assert (response.status_code, response["Content-Range"]) == (206, f"bytes {first}-{last}/9644")
    assert response.getvalue() == shapes_files()["bouba.wav"][first : last + 1]


@pytest.mark.parametrize(("asked", "status"), [("9644-", 416), ("-", 200), ("0-1,4-5", 200)])
def test_an_odd_part(stimuli, client, asked, status):
    response = client.get(presented(stimuli)["bouba"].sound, headers={"Range": f"bytes={asked}"})
    assert response.status_code == status


@pytest.mark.parametrize("name", ["0" * 32 + ".wav", "../secret_key", "", "bouba.wav"])
def test_nothing_else_is_served(stimuli, client, name):
    assert client.get(f"/media/{name}").status_code == 404


def test_the_sound_check_has_as_many_beeps_as_it_says_and_no_other_clue(client):
    checks = {sound_check(str(seed)) for seed in range(100)}
    assert sorted(check.beeps for check in checks) == [2, 3, 4, 5, 6]
    sizes = set()
    for check in checks:
        content = client.get(check.sound).getvalue()
        loud = np.abs(soundfile.read(BytesIO(content))[0]).reshape(-1, 441).max(axis=1) > 0.01
        assert (np.diff(loud.astype(int)) == 1).sum() == check.beeps
        sizes.add(len(content))
    assert len(sizes) == 1
