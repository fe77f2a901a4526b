import io

import pandas as pd
import pytest
from django.core.management import CommandError

from predictor.sense.errors import SenseError
from predictor.sense.norms import load_norms
from predictor.sense.phonesthemes.families import one_per_family
from predictor.sense.phonesthemes.forms import Form, Hypothesis, Shapes
from predictor.sense.phonesthemes.proposal import (
    candidates_in,
    discoveries_note,
    propose_phonesthemes,
)
from predictor.sense.phonesthemes.search import Search
from predictor.sense.words.languages import ENGLISH
from tests.helpers import run
from tests.predictor.sense.phonesthemes.made_up import made_up_norms, saved


def proposed(table, folder, **search):
    return propose_phonesthemes(load_norms(saved(table, folder), scale=(0, 5)), Search(**search))


def pairs(table):
    return set(zip(table["form"], table["modality"], strict=True))


def test_the_command_finds_planted_forms_and_writes_them_safe_for_a_spreadsheet(tmp_path):
    norms = saved(made_up_norms(visual="gl", hand_arm="ash"), tmp_path)
    out, err = run("phonesthemes", "--norms", norms)

    table = pd.read_csv(io.StringIO(out))
    assert list(table)[:5] == ["form", "modality", "words", "effect", "q"]
    found = candidates_in(table)
    assert pairs(found) == {("gl-", "visual"), ("'-ash", "hand_arm")}
    assert found["effect"].tolist() == pytest.approx([0.3, 0.3], abs=0.07)
    examples = found.set_index("form").at["gl-", "examples"].split()
    assert [word[:2] for word in examples] == ["gl"] * 5
    assert "no ordinary affix: 2." in err


def test_with_gaps_each_dimension_is_tested_on_its_own_words(tmp_path):
    table = made_up_norms(visual="gl", hand_arm="ash")
    table.loc[::3, "visual"] = table.loc[1::4, "hand_arm"] = None
    both = proposed(table, tmp_path, everything=True)
    assert pairs(candidates_in(both)) >= {("gl-", "visual"), ("-ash", "hand_arm")}
    for name in ("visual", "hand_arm"):
        alone = proposed(table[["word", name]].dropna(), tmp_path, everything=True)
        pd.testing.assert_frame_equal(
            *(
                tests[tests["modality"] == name].set_index("form").sort_index().drop(columns="q")
                for tests in (both, alone)
            )
        )
    table.loc[3:, "visual"] = None
    table.loc[:2, "word"] += " phrase"
    rest = proposed(table, tmp_path)
    assert ("-ash", "hand_arm") in pairs(rest) and "visual" not in set(rest["modality"])
    assert discoveries_note(rest, Search()).endswith("that have the rating: visual.")


def test_norms_without_a_link_give_a_header_and_say_so(tmp_path):
    out, err = run("phonesthemes", "--norms", saved(made_up_norms(), tmp_path), "--scale", 0, 5)

    assert len(out.splitlines()) == 1
    assert "No form is linked to any modality at a false discovery rate of 5%." in err


def test_one_large_family_is_one_piece_of_evidence(tmp_path):
    norms = made_up_norms()
    ends = ["", "s", "ed", "ing", "er", "y", "ish", "ful", "less", "ness", "like", "able"]
    words = [f"glorp{end}" for end in ends] + [f"glorp{other}" for other in norms["word"][:30]]
    family = pd.DataFrame({"word": words, "visual": 5.0, "hand_arm": 2.0})

    before = proposed(norms, tmp_path, everything=True).set_index(["form", "modality"])
    after = proposed(pd.concat([norms, family]), tmp_path, everything=True)

    assert ("gl-", "visual") not in pairs(candidates_in(after))
    assert set(after.query("form == 'gl-'")["words"]) == {before.at[("gl-", "visual"), "words"] + 1}


@pytest.mark.parametrize(
    ("ending", "family"),
    [
        (False, "write writer writing writes writable"),
        (False, "happy happiness happily"),
        (False, "schizophrenia schizophrenic"),
        (True, "wrap unwrap rewrap"),
    ],
)
def test_a_family_is_stood_for_by_its_shortest_word(ending, family):
    assert one_per_family(family.split(), ending, ENGLISH) == family.split()[:1]


def test_compounds_on_a_root_that_the_norms_lack_are_one_family():
    words = ["cook", "glass", "cookware", "glassware"]
    assert one_per_family(words, ending=True, language=ENGLISH) == ["cook", "glass", "cookware"]


def test_phonemes_join_spellings_of_one_sound(tmp_path):
    norms = made_up_norms(hand_arm="wr")
    respelled = norms.index % 2 == 0
    norms.loc[respelled, "word"] = norms["word"].str.replace("^wr", "r", regex=True)

    found = candidates_in(proposed(norms, tmp_path, phonemes=True))

    assert pairs(found) == {("/ɹ-/", "hand_arm")}
    assert {word[0] for word in found["examples"].item().split()} == {"r", "w"}


def test_the_lancaster_norms_give_the_known_phonesthemes(real_data):
    table = propose_phonesthemes(load_norms(real_data / "lancaster.csv"))

    assert {("wr-", "hand_arm"), ("str-", "foot_leg")} <= pairs(candidates_in(table))
    assert set(table.query("form in ['-tion', '-ness', 'un-']")["affix"]) == {True}
    assert "-tion" in set(table["form"])


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--min-words", 2], "at least 5 words"),
        (["--fdr", 5], "between 0 and 1"),
        (["--min-words", 900], "No beginning or ending is shared by 900"),
    ],
)
def test_a_mistake_gets_a_message(tmp_path, args, message):
    with pytest.raises(CommandError, match=message):
        run("phonesthemes", "--norms", saved(made_up_norms(visual="gl"), tmp_path), *args)


@pytest.mark.parametrize(
    ("form", "having", "lacking"),
    [
        ("s-", "sob", "shop"),
        ("y-", "yelp", "yttrium"),
        ("qu-", "quit", "cuit"),
        ("gli-", "glint", "glare"),
        ("-ash", "splash", "leash"),
        ("-tion", "nation", "onion"),
        ("/n-/", "knob", "snob"),
        ("/gr-/", "grab", "crab"),
        ("/-æʃ/", "cache", "wash"),
    ],
)
def test_who_carries_a_form(form, having, lacking):
    form = Form.parse(form, ENGLISH)
    seen = Shapes(ENGLISH, form.phonemic)
    assert seen.carrying(form, seen.of([having, lacking])) == [True, False]


@pytest.mark.parametrize("typed", ["hand_arm:-ash", " hand_arm : -ASH ", "hand_arm:'-ash"])
def test_a_hypothesis_as_people_type_it(typed):
    assert Hypothesis.parse(typed, ENGLISH) == Hypothesis("hand_arm", Form("ash", ending=True))


@pytest.mark.parametrize(
    "typed", ["wr-", "wr-:head", "head:wr", "head:-wr-", "head:w2-", "head:/s-"]
)
def test_a_malformed_hypothesis_shows_how_to_write_one(typed):
    with pytest.raises(SenseError, match="wr-"):
        Hypothesis.parse(typed, ENGLISH)


def test_a_graft_takes_the_place_of_an_onset_or_a_rime():
    graft = Shapes(ENGLISH).graft
    assert graft("gli", False, "bounder") == "glinder"
    assert [graft(onset, False, "bounder") for onset in ("y", "qu")] == ["younder", "quounder"]
    assert graft("wr", False, "amble") == "wramble"
    assert graft("ash", True, "mistake") == "mistash"
    assert graft("mp", True, "pocket") == "pockemp"
