import pytest

from predictor.sense.files.writing import replacing


def test_a_failed_write_leaves_the_old_file_alone(tmp_path):
    path = tmp_path / "results.csv"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_writing_through_a_link_keeps_the_link(tmp_path):
    link, file = tmp_path / "link", tmp_path / "file"
    link.symlink_to(file)
    with replacing(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), file.read_text()) == (True, "new")


def test_a_failed_write_names_the_file_and_not_its_draft(tmp_path):
    with pytest.raises(FileNotFoundError) as failure, replacing(tmp_path / "new") as draft:
        draft.open()
    assert failure.value.filename == str(tmp_path / "new")
