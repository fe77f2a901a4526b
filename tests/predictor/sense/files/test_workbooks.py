import openpyxl
import pandas as pd
import pytest

from predictor.sense.composing.items import read_items
from predictor.sense.files import workbooks
from predictor.sense.files.tables import filled_sheets, read_table


def merged(tmp_path, rows, *ranges):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in ranges:
        book.active.merge_cells(cells)
    book.save(path := tmp_path / "merged.xlsx")
    return path


def cells_of(path):
    return ["|".join(cells) for _, cells in next(filled_sheets(path))]


@pytest.mark.parametrize("chunk", [7, 1 << 20])
def test_a_table_that_pandas_wrote_with_a_grouped_index_is_read_whole(tmp_path, monkeypatch, chunk):
    monkeypatch.setattr(workbooks, "_CHUNK", chunk)
    rows = [
        [person, block, word, str(len(word))]
        for person in ("p1", "p2", "p3")
        for block in "ab"
        for word in ("wug", "blick")
    ]
    names = ["participant", "block", "item", "response"]
    pd.DataFrame(rows, columns=names).set_index(names[:3]).to_excel(path := tmp_path / "t.xlsx")
    assert read_table(path, names)[0].to_numpy().tolist() == rows


def test_a_merged_variable_holds_for_its_items_and_a_plain_gap_stays(tmp_path):
    rows = [["word", "shape"], ["bouba", "round"], ["maluma"], ["wug"], ["kiki", "spiky"], ["tik"]]
    table, _ = read_items(merged(tmp_path, rows, "B2:B3", "B5:B6"))
    assert table["shape"].fillna("").tolist() == ["round", "round", "", "spiky", "spiky"]


def test_a_tall_row_is_one_row(tmp_path):
    rows = [["word", "n"], ["wug", 1], [], ["dax", 2]]
    assert cells_of(merged(tmp_path, rows, "A2:A3", "B2:B3")) == ["word|n", "wug|1", "dax|2"]


@pytest.mark.parametrize(
    ("title", "ranges"), [([], ["A1:A2"]), (["Norms||"], ["A2:A3", "B2:C2"])], ids=["top", "titled"]
)
def test_a_tall_header_does_not_become_an_entry(tmp_path, title, ranges):
    lines = [*title, "Word|Valence|", "|M|SD", "wug|1|2"]
    assert cells_of(merged(tmp_path, [line.split("|") for line in lines], *ranges)) == lines
