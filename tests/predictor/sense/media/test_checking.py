import shutil
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
import pytest

from harness.media import picture, shapes_design, sound, write_files
from predictor.sense.errors import SenseError
from predictor.sense.files.home import home
from predictor.sense.media import checking, sources
from predictor.sense.media.checking import checked_media
from predictor.sense.media.kinds import Wanted, wanted_in

pytestmark = pytest.mark.usefixtures("own_home")


def sounds(*names):
    return [Wanted("sound", name) for name in names]


def lengths(source, names, **options):
    with checked_media(source, sounds(*names), **options) as checked:
        return {want.name: file.facts["seconds"] for want, file in checked.files.items()}


@pytest.fixture(params=["folder", "zip"])
def source(request, tmp_path):
    """Takes paths, and each one's content or the seconds that its sound lasts."""

    def make(files):
        files = {n: c if isinstance(c, bytes) else sound(seconds=c) for n, c in files.items()}
        folder = write_files(tmp_path / "in" / "my files", files)
        if request.param == "folder":
            return folder
        shutil.make_archive(tmp_path / "files", "zip", folder.parent)
        return tmp_path / "files.zip"

    return make


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("a.wav", "deep/er/a.wav"),
        ("Bouba.wav", "bouba.WAV"),
        ("bouba", "BOUBA.mp3"),
        ("ba.2", "ba.2.wav"),
        (" a.wav ", "a.wav"),
        ("sounds\\a.wav", "sounds/a.wav"),
        ("./a.wav", "a.wav"),
        ("été.wav", normalize("NFD", "Été.wav")),
        (normalize("NFD", "été"), "été.wav"),
    ],
)
def test_a_name_finds_its_file_however_it_was_typed(source, name, path):
    assert lengths(source({path: 1, "other.wav": 2}), [name]) == {name: 1}


def test_a_name_may_have_folders_that_the_upload_lacks(source):
    name = "C:\\lab\\sounds\\a.wav"
    assert lengths(source({"a.wav": 1}), [name]) == {name: 1}


def test_litter_is_passed_over_and_other_spare_files_are_named(source):
    litter = ["__MACOSX/._a.wav", "__MACOSX/a.wav", "._a.wav", ".DS_Store", "x/Thumbs.db"]
    files = dict.fromkeys([*litter, "notes.txt"], b"junk") | {"a.wav": 1}
    with checked_media(source(files), sounds("a")) as checked:
        assert [path.rpartition("/")[2] for path in checked.unused] == ["notes.txt"]
        assert "notes.txt" in checked.notes()[0]


def test_namesakes_are_told_apart_by_folder_and_by_case(source):
    files = {"m/a.wav": 1, "f/a.wav": 2, "Ba.wav": 3, "bA.wav": 4, "c.wav": 5, "old/c.wav": 6}
    names = {"m/a.wav": 1, "f/a": 2, "Ba.wav": 3, "bA": 4, "c.wav": 5, "c": 5}
    assert lengths(source(files), names) == names


def test_two_copies_of_one_file_leave_no_doubt(source):
    assert lengths(source({"x/a.wav": 1, "y/a.wav": 1}), ["a.wav"]) == {"a.wav": 1}


@pytest.mark.parametrize(
    ("files", "names", "said"),
    [
        ({"x/a.wav": 1, "y/a.wav": 2}, ["a.wav"], r"a.wav could be any of .*x/a.wav, .*y/a.wav"),
        ({"a.wav": 1, "a.mp3": 2}, ["a"], r"a could be any of .*a\.\w+, .*a\."),
        ({"a.wav": 1}, ["m/a.wav", "f/a.wav"], r"a.wav could be any of m/a.wav, f/a.wav"),
        ({"m/a.wav": 1, "b.wav": 1}, ["f/a.wav"], r"Missing: f/a.wav \(there is .*m/a.wav\)"),
        ({"Ba.wav": 1}, ["Ba.wav", "bA.wav"], r"Missing: bA.wav "),
        ({"a.mp3": 1}, ["a.wav"], r"Missing: a.wav \(there is .*a.mp3\)"),
    ],
)
def test_a_doubt_is_refused(source, files, names, said):
    with pytest.raises(SenseError, match=said):
        lengths(source(files), names)


def test_one_name_without_an_extension_is_both_a_sound_and_a_picture(source):
    wanted = wanted_in(pd.DataFrame({"sound": ["p1", None], "picture": ["p1", ""]}))
    with checked_media(source({"p1.wav": 1, "p1.bmp": picture(format="BMP")}), wanted) as checked:
        assert [file.path.suffix for file in checked.files.values()] == [".wav", ".png"]


def test_every_missing_and_broken_file_is_named_at_once_and_nothing_is_left(source):
    files = {"bouba.wav": b"", "round.png": b"text"}
    with (
        pytest.raises(SenseError) as refusal,
        checked_media(source(files), wanted_in(shapes_design())),
    ):
        pass
    for said in ("Missing: kiki.wav, spiky.bmp.", "bouba.wav is empty", "round.png is damaged"):
        assert said in str(refusal.value)
    assert not list(home().iterdir())


def test_files_may_come_later(source):
    for given, missing in (None, ["a", "b"]), (source({"a.wav": 1}), ["b"]):
        with checked_media(given, sounds("a", "b"), partial=given is not None) as checked:
            assert checked.missing == sounds(*missing)


def test_files_that_nothing_names_are_refused(source):
    with pytest.raises(SenseError, match="column called sound or picture"):
        lengths(source({"a.wav": 1}), [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_a_zip_that_does_not_say_how_its_names_are_written(tmp_path, encoding):
    written = "pão".encode(encoding)
    with ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr(f"in\\{'Q' * len(written)}.wav", sound(seconds=1))
    path.write_bytes(path.read_bytes().replace(b"Q" * len(written) + b".", written + b"."))
    assert lengths(path, ["pão"]) == {"pão": 1}


def test_a_path_in_a_zip_is_never_written_to(tmp_path):
    with ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("../../a.wav", sound(seconds=1))
    assert lengths(path, ["a.wav"]) == {"a.wav": 1}
    assert not list(tmp_path.rglob("*.wav"))


def test_a_source_that_cannot_be_read_is_refused(tmp_path):
    (tmp_path / "a.zip").write_bytes(b"PK half")
    for name, said in ("a.zip", "a.zip is damaged"), ("none", "no folder or file"):
        with pytest.raises(SenseError, match=said):
            lengths(tmp_path / name, ["a"])


def test_limits_are_met_before_anything_is_unpacked(tmp_path, monkeypatch):
    with ZipFile(path := tmp_path / "a.zip", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("huge.wav", bytes(51 * 2**20))
        archive.writestr("a.wav", sound())
    monkeypatch.setattr(sources, "partial", lambda *_: pytest.fail)
    with pytest.raises(SenseError, match=r"huge.wav is larger than the limit of 50 MB"):
        lengths(path, ["huge"])
    monkeypatch.setattr(checking, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(SenseError, match="Unpacked"):
        lengths(path, ["a"])
    monkeypatch.setattr(sources, "MAX_MEDIA_FILES", 1)
    with pytest.raises(SenseError, match="limit of 1 files"):
        lengths(path, ["a"])


def test_the_limit_holds_for_what_small_files_decode_to(source, monkeypatch):
    monkeypatch.setattr(checking, "MAX_UNPACKED_BYTES", 100_000)
    with pytest.raises(SenseError, match="Unpacked"):
        lengths(source({"a.ogg": sound(seconds=5, format="OGG")}), ["a"])


def test_real_files_keep_their_samples(real_data):
    import soundfile

    folder = real_data / "other_studies" / "media"
    wanted = [*sounds("bouba", "kiki", "p1", "r2"), Wanted("picture", "p1")]
    with checked_media(folder, wanted) as checked:
        for want in wanted[:-1]:
            ours, theirs = checked.files[want].path, folder / f"{want.name}.wav"
            assert (soundfile.read(ours)[0] == soundfile.read(theirs)[0]).all()
        assert checked.files[wanted[-1]].facts.items() >= {"width": 220, "height": 220}.items()
