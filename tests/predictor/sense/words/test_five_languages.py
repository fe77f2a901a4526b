"""German, Spanish, French, Italian and Dutch. The expectations are model-labelled."""

import random
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.sense.nonces.filters import rejections
from predictor.sense.nonces.generator import generate
from predictor.sense.nonces.verdicts import sentence
from predictor.sense.nonces.wordlike import Wordlike
from predictor.sense.words.languages import LANGUAGES, language_named
from predictor.sense.words.lexicon import Lexicon, familiar_words, installed_lexicon
from predictor.sense.words.offensive import offensive
from predictor.sense.words.sounds import transcribe

FIVE = ["de", "es", "fr", "it", "nl"]
SYLLABLES = {
    "de": "stra-ße häu-ser wa-schen zuck-er quel-le fei-er ü-ber kin-der",
    "es": "ca-ñón pa-ís ciu-dad gue-rra quien le-er buey ha-blar pin-güi-no cons-truir",
    "fr": "cœur châ-teau na-ïf gui-ta-re ta-bleau pied li-gne ou-vri-er fran-çais",
    "it": "cit-tà per-ché ac-qua so-gno fi-o-re ques-to qua-dro",
    "nl": "ijs-je vrij-heid i-dee-ën la-chen moei-te nieuw ru-ï-ne",
}
RUDE = {
    "de": "verfickelt Scheißling scheissling arschelig phicken blumöse hurenbrel schwuchtler",
    "es": "putarrero mierdoso coñazo jodiente maricuelo berga kabrón gilipueta sudacano",
    "fr": "merdouille enculard çalope konnasse putainer nègrille bougnol pédéfier",
    "it": "vaffanculetto puttrisce cazzerello stronzame kazzo puttanosa frocetto coglionare",
    "nl": "kutterig kankeraar verneukel hoerig klootsel teringzooi negertje flikkerig",
}
MET_IN_DESIGNS = {
    "de": "kuntorine",
    "es": "sitabrón cagipoto piculiono clitapeca",
    "fr": "pussise cacissues cacculper racullage",
    "it": "fluncacano luccacamo pisputtole",
    "nl": "piemboon kolerost",
}
HARMLESS = {
    "de": "blumelig mosel schnorfen assebbe",
    "es": "conola pelindro assebbe fartela",
    "fr": "conflure batelonne bumelle",
    "it": "assebbe rumorello buttarino titolame",
    "nl": "dongelen assebbe fartelen kunt",
}
SPELLINGS = {
    "de": ("vielleicht größe aussehen", "bleick handy reutz"),
    "es": ("canción árbol país lápiz rápidamente día baúl huésped", "cása papél cáncíón marnecion"),
    "fr": ("fenêtre élève été règle cœur très déjà", "éthoréte lètessons marcéstes denticiere"),
    "it": ("città perché ghiaccio hanno", "cìtta quamvis corpor rirginare"),
    "nl": ("zeeman zoals gearresteerd ideeën", "gekneegen davoll prijveloo chiddy"),
}


@pytest.mark.parametrize("code", FIVE)
def test_syllables(code):
    lexicon = Lexicon([], {}, LANGUAGES[code])
    expected = SYLLABLES[code].split()
    assert ["-".join(lexicon.syllables(word.replace("-", ""))) for word in expected] == expected


@pytest.mark.parametrize("name", ["spanish", "italian"])
def test_syllable_counts_agree_with_wuggys(real_data, name):
    text = (real_data / "other_lexicons" / f"orthographic_{name}.txt").read_text("utf-8")
    rows = [line.lower().split("\t") for line in text.splitlines()]
    split = language_named(name).syllabifier([])
    agree = [len(split(word)) == syllables.count("-") + 1 for word, syllables, _ in rows]
    assert sum(agree) / len(agree) >= 0.9


@pytest.mark.parametrize("code", [*FIVE, "ru"])
@given(st.data())
def test_any_word_is_its_segments_with_one_nucleus_a_syllable(code, data):
    language = language_named(code)
    letters = st.sampled_from(sorted(language.letters)) | st.sampled_from("aeiouqgj")
    word = data.draw(st.text(letters, min_size=1, max_size=14))
    lexicon = Lexicon([word], {}, language)
    assert "".join(lexicon.segments(word)) == word
    assert all(lexicon.syllables(word))
    assert all(lexicon.segments(word)[1::3]) or not language.nucleus.search(word)


@pytest.mark.parametrize("code", FIVE)
def test_offensive_words_are_the_languages_own(code):
    language = LANGUAGES[code]
    rude = f"{RUDE[code]} {MET_IN_DESIGNS[code]} fuckelo".split()
    assert list(offensive(rude + HARMLESS[code].split(), language)) == rude


@pytest.mark.parametrize("code", FIVE)
@given(st.data())
def test_a_term_is_found_in_any_case_or_form_of_accent(code, data):
    language = LANGUAGES[code]
    lines = language.offensive_terms[0].read_text("utf-8").splitlines()
    entry = data.draw(st.sampled_from([e for ln in lines if ln[:1] != "#" for e in ln.split()]))
    word = "la" * ("^" not in entry) + entry.strip("=^$") + "lo" * ("$" not in entry)
    forms = [word, word.upper(), unicodedata.normalize("NFD", word)]
    assert set(offensive(forms, language)) == set(forms)


@pytest.mark.parametrize("code", FIVE)
def test_spelling_rules(code):
    right, wrong = (words.split() for words in SPELLINGS[code])
    assert list(filter(LANGUAGES[code].misspelled, right + wrong)) == wrong


@pytest.mark.parametrize(
    ("code", "word", "real", "verdict"),
    [
        ("de", "straßen", "strasse", ("shared stem", "strasse")),
        ("de", "wohnungsfleck", "wohnung fleck", ("shared stem", "wohnungs + fleck")),
        ("nl", "boekenzalf", "boek zalf", ("shared stem", "boeken + zalf")),
        ("nl", "lijdt", "leid", ("homophone", "leid")),
        ("fr", "rechantaient", "chanter", ("shared stem", "re + chantaient")),
        ("fr", "dindonnons", "dindonner", ("shared stem", "dindonner")),
        ("fr", "batô", "bateau", ("homophone", "bateau")),
        ("it", "disossino", "disossare", ("shared stem", "disossare")),
        ("it", "spallatosi", "spallare", ("shared stem", "spallare")),
        ("es", "seboya", "cebolla", ("homophone", "cebolla")),
    ],
)
def test_what_a_native_speaker_would_take_for_a_real_word(code, word, real, verdict):
    rejected = rejections([word], real.split(), LANGUAGES[code])
    assert list(rejected.itertuples(index=False, name=None)) == [verdict]
    assert verdict[1] in sentence(word, *verdict)


def test_a_loan_is_sounded_out_without_espeaks_flags():
    assert transcribe(["team"], LANGUAGES["de"]) == ["t iː m"]


def test_familiar_words_keep_their_letters_and_leave_out_english():
    assert "straße" in familiar_words(LANGUAGES["de"])
    assert "cœur" in familiar_words(LANGUAGES["fr"])
    italian = set(familiar_words(LANGUAGES["it"]))
    assert {"rumore", "città", "computer"} <= italian
    assert italian.isdisjoint({"hello", "smell", "clock"})


def test_spanish_candidates_have_accents_where_spanish_has_them():
    lexicon = installed_lexicon(LANGUAGES["es"])
    seeds = random.Random(0).sample([word for word in lexicon.words if not word.isascii()], 400)
    words = generate(lexicon, seeds).table["word"].tolist()
    odd = Wordlike(lexicon, 1, 30).spelling([*words, "marnéto"])
    kept = "".join(word for word in words if word not in odd)
    assert set("ñóí") <= set(kept) <= lexicon.language.letters
    assert "marnéto" in odd
