import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.sense import SenseError, limits, read_items
from predictor.sense.files.reading import Unclear
from predictor.sense.files.roles import TableFile
from tests.predictor.sense.files.saving import SAVES, save

ROWS = [
    ["Item", "Voicing", "length", "Sound"],
    ["Bouba", "voiced", "5", "b.wav"],
    ["crème brûlée, warm", "", "2.5", ""],
    ["NA", "voiceless", "", "n.wav"],
]


@pytest.fixture
def read(tmp_path):
    return lambda text: read_items(save(tmp_path, text.encode()))


def words(items):
    return items.table["word"].tolist()


def test_a_codebook_is_not_taken_for_the_items(tmp_path):
    def workbook(header):
        codebook = [["Variable", "Meaning"], ["word", "as it is shown"], ["size", "in letters"]]
        with pd.ExcelWriter(path := tmp_path / "stimuli.xlsx") as book:
            for name, rows in ("Codebook", codebook), ("List", [header, ["ba", 2], ["kik", 3]]):
                pd.DataFrame(rows).to_excel(book, sheet_name=name, header=False, index=False)
        return path

    assert words(read_items(workbook(["word", "size"]))) == ["ba", "kik"]
    with pytest.raises(Unclear, match=r"Which sheet .* Codebook, List"):
        read_items(odd := workbook(["Shown as", "size"]))
    assert words(read_items(TableFile(odd, {"item": "shown as"}))) == ["ba", "kik"]


@pytest.mark.parametrize("text", ["ba\nki", "item,size\nba,1\nki,2"])
def test_a_code_fence_is_no_item(read, text):
    assert words(read(f"```csv\n{text}\n```")) == ["ba", "ki"]


@pytest.mark.parametrize("how", SAVES)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, how):
    table, reading = read_items(save(tmp_path, ROWS, how))
    assert list(table) == ["word", "sound", "Voicing", "length"]
    assert table["word"].tolist() == ["Bouba", "crème brûlée, warm", "NA"]
    assert table["sound"].tolist() == ["b.wav", "", "n.wav"]
    assert table["length"].tolist()[:2] == [5, 2.5]
    assert table["Voicing"].isna().tolist() == [False, True, False]
    notes = [note for note in reading.notes if "encoding" not in note]
    gaps = [f"{name} is empty for 1 of 3 items." for name in ("Voicing", "length")]
    assert notes == gaps


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bouba\nkiki\n", "bouba|kiki"),
        ("Words\n\nbouba\nkiki", "bouba|kiki"),
        ("My stimuli\n\nitem\nbouba\nkiki", "bouba|kiki"),
        ("bouba, kiki, takete", "bouba|kiki|takete"),
        ("sight\nsound\nword\nitem\nsmell", "sight|sound|word|item|smell"),
        ("Non-words\nbouba\nkiki", "bouba|kiki"),
        ("Stimulus,voicing\nbouba,yes\nkiki,no", "bouba|kiki"),
        ("word,nonword\nbouba,yes\ncat,no", "bouba|cat"),
        ("1. bouba\n2. kiki\n\n3) 7 up", "bouba|kiki|7 up"),
        ("• bouba\n• kiki", "bouba|kiki"),
        ("-ash\n1. Mai\n-ump", "-ash|1. Mai|-ump"),
        ("sound\nsight\nsmell", "sound|sight|smell"),
        ("ice cream\nword\nhot dog", "ice cream|word|hot dog"),
        ("oh, dear\nhot dog\nice cream\n7", "oh, dear|hot dog|ice cream|7"),
    ],
)
def test_a_plain_list_loses_no_item_to_a_header(read, text, expected):
    assert words(read(text)) == expected.split("|")


@given(st.lists(st.text("abÄé' -", min_size=1).map(str.strip).filter(str.isalpha), min_size=1))
def test_any_list_keeps_its_spellings_and_order(tmp_path_factory, listed):
    path = save(tmp_path_factory.mktemp("list"), "\n".join(listed).encode())
    assert words(read_items(path)) == list(dict.fromkeys(listed))


@pytest.mark.parametrize("text", ["picture\nround.png\nart/spiky.PNG", "round.png\nart/spiky.PNG"])
def test_an_item_can_be_only_a_file(read, text):
    assert read(text).table.to_dict("list") == {
        "word": ["round", "spiky"],
        "picture": ["round.png", "art/spiky.PNG"],
    }


def test_files_that_share_a_stem_stay_apart(read):
    assert words(read("a.wav\na.png\nb.wav")) == ["a.wav", "a.png", "b.wav"]


def test_beside_numbered_items_the_word_is_shown(read):
    table, reading = read("item,word\n1,bouba\n2,kiki")
    assert table.to_dict("list") == {"word": ["bouba", "kiki"], "item_item": [1, 2]}
    assert reading.notes == ["The column item is kept as the variable item_item."]


def test_a_variable_with_a_name_of_the_format_is_renamed(read):
    table, reading = read("word,Rating,role\nbouba,7,noun\nkiki,2,verb")
    assert list(table) == ["word", "item_Rating", "item_role"]
    assert len(reading.notes) == 2


def test_repeats_and_twins_are_told(read):
    items = read("kiki\nPolish\nkiki\npolish")
    assert words(items) == ["kiki", "Polish", "polish"]
    assert "kept once: kiki" in items.reading.notes[0]
    assert "Polish, polish" in items.reading.notes[1]


def test_a_slip_among_numbers_is_told(read):
    table, reading = read("word,aoa\na,1.5\nb,2..5\nc,3\nd,4x")
    assert not pd.api.types.is_numeric_dtype(table["aoa"])
    assert "row 3, column aoa" in reading.notes[0]


def test_a_point_among_decimal_commas_is_not_taken_for_one(read):
    table, reading = read("word;freq\na;12,5\nb;1.200\nc;3")
    assert table["freq"][1] == "1.200"
    assert "decimal point or a thousands separator" in reading.notes[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "has no items"),
        ("word,size\n", "has no items"),
        ("text,kind\na,nonword\nb,real", "which column has the items"),
        ("word,sound\nba,m.wav\nba,f.wav", "row 3.*listed above with other values"),
        ("word,size\na,1\n,2", "row 3.*is empty"),
        ("word,size,Size\na,1,2", "two columns named Size"),
        ("word,size\n,1\n,2", "nothing in a column named item"),
        (f"a\n{'b' * 101}", "row 2.*over 100 characters"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(read, text, said):
    with pytest.raises(SenseError, match=said):
        read(text)


@pytest.mark.parametrize("count", [4, 9])
def test_too_many_items_are_refused(read, monkeypatch, count):
    monkeypatch.setattr(limits, "MAX_ITEMS", 3)
    with pytest.raises(SenseError, match="limit of 3 items"):
        read("\n".join("abcdefghi"[:count]))


@pytest.mark.parametrize(
    ("last", "summary"),
    [("Total,13", True), ("Mean:,4.33", True), ("total,5", False), ("mean,4", False)],
)
def test_a_spreadsheets_total_is_no_item_but_the_word_is(read, last, summary):
    text = f"word,length\nbouba,5\nkiki,4\nlomo,4\n{last}"
    if summary:
        with pytest.raises(SenseError, match=r"row 5, column item: .* sums up the rows above"):
            read(text)
    else:
        assert len(words(read(text))) == 4


def test_a_sharp_s_is_no_capital(read):
    table, reading = read("word,spelling\nmaßen,Maße\nmassen,Masse")
    assert table["spelling"].tolist() == ["Maße", "Masse"] and not reading.notes


def test_a_slip_of_the_shift_key_makes_no_level_of_its_own(read):
    table, reading = read("word,voicing,onset\nba,voiced,s\npa,not,S\nda,Voiced,\nta,,s\nka,NOT,s")
    assert table["voicing"].fillna("").tolist() == ["voiced", "not", "voiced", "", "not"]
    assert table["onset"].dropna().tolist() == ["s", "S", "s", "s"]
    assert [note for note in reading.notes if "capitals" in note] == [
        "Values of voicing that differ only in capitals count as one: voiced, not."
    ]


@pytest.mark.parametrize(
    "text",
    [
        "item_id,pseudoword\n1,bouba\n2,kiki",
        "item,Non-word\ni1,bouba\ni2,kiki",
        "Nr;Wort\n1;bouba\n2;kiki",
        "word,nonword\nbouba,yes\nkiki,yes",
    ],
)
def test_the_items_are_found_under_the_names_that_labs_give_them(read, text):
    assert words(read(text)) == ["bouba", "kiki"]


def test_words_beside_pseudowords_are_asked_about(tmp_path):
    path = save(tmp_path, b"word,pseudoword\nbasket,bouba\ncandle,kiki")
    with pytest.raises(Unclear, match="under word or pseudoword") as asked:
        read_items(path)
    assert asked.value.reading.names == ["word", "pseudoword"]
    items = read_items(TableFile(path, columns={"item": "Pseudoword"}))
    assert items.table.to_dict("list") == {
        "word": ["bouba", "kiki"],
        "item_word": ["basket", "candle"],
    }


def test_she_can_say_whether_there_is_a_header(tmp_path):
    path = save(tmp_path, b"word,1\nbouba,2")
    assert words(read_items(TableFile(path, {"item": "column 1"}, header=False))) == [
        "word",
        "bouba",
    ]
    assert words(read_items(TableFile(save(tmp_path, b"Liste\nbouba\nkiki"), header=True))) == [
        "bouba",
        "kiki",
    ]


def test_lines_of_words_with_commas_are_a_list(read):
    given = ["bouba", "kiki", "maluma", "takete", "lomba", "teeki"]
    assert words(read("bouba, kiki, maluma\ntakete, lomba, teeki")) == given


def test_a_column_without_a_header_is_named_by_its_number(tmp_path):
    path = save(tmp_path, [["bouba", "round"], ["kiki", "sharp"], ["lomba", "round"]])
    assert words(read_items(TableFile(path, {"item": "1"}, header=False)))[0] == "bouba"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("bouba kiki maluma", "one line of text"), ("{\\rtf1\\ansi\nbouba\\\nkiki}", "rich text")],
)
def test_what_is_no_list_is_refused(read, text, cause):
    with pytest.raises(SenseError, match=cause):
        read(text)
