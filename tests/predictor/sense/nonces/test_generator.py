import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.sense.errors import SenseError
from predictor.sense.nonces.generator import generate
from predictor.sense.words.lexicon import Lexicon
from predictor.sense.words.lexicon_file import read_lexicon
from tests.predictor.toy import toy_words

syllables = st.tuples(
    st.sampled_from(["", "b", "t", "st", "pl"]),
    st.sampled_from(["a", "o", "ee"]),
    st.sampled_from(["", "n", "p", "ck"]),
).map("".join)
spellings = st.lists(syllables, min_size=1, max_size=2).map(tuple)


def lexicon_of(entries):
    given = {"".join(entry): entry for entry in entries}
    return Lexicon(list(given), given)


def chain(lexicon, word):
    return ["^", *lexicon.segments(word), "$"]


def transitions(path):
    return [(len(path), at, *pair) for at, pair in enumerate(itertools.pairwise(path))]


def brute_force(lexicon, seed):
    """Every candidate, with the tolerance at which the outward search first allows it."""
    chains = [chain(lexicon, word) for word in lexicon.words]
    counts = Counter(step for path in chains for step in transitions(path))
    own = chain(lexicon, seed)
    choices = [
        {path[at] for path in chains if len(path) == len(own) and len(path[at]) == len(part)}
        for at, part in enumerate(own)
    ]
    found = {}
    for path in itertools.product(*choices):
        word, steps = "".join(path[1:-1]), transitions(path)
        kept = sum(a == b for a, b in zip(path[1:-1], own[1:-1], strict=True))
        attested = all(counts[step] for step in steps)
        if attested and 3 * kept == 2 * (len(own) - 2) and word not in lexicon.words:
            pairs = zip(steps, transitions(own), strict=True)
            gap = max(abs(counts[a] - counts[b]) for a, b in pairs)
            found[word] = next(2**n for n in itertools.count(1) if 2**n >= gap)
    return found


def by_seed(generated):
    return generated.table.groupby("seed_word")["word"].agg(list).to_dict()


@given(st.lists(spellings, min_size=30, max_size=90), spellings, st.sampled_from([1, 3, 1000]))
def test_the_candidates_are_those_of_a_brute_force_search(entries, stranger, per_seed):
    known = lexicon_of(entries)
    lexicon = Lexicon(known.words, {"".join(stranger): stranger} | known.given)
    seeds = [*known.words[:15], "".join(stranger)]
    generated = generate(lexicon, seeds, per_seed)
    found = by_seed(generated)
    for seed in seeds:
        allowed, ours = brute_force(lexicon, seed), found.get(seed, [])
        assert len(set(ours)) == len(ours)
        assert [allowed[word] for word in ours] == sorted(allowed.values())[:per_seed]
        assert (seed in generated.barren) == (not allowed)


def test_real_words_that_crowd_the_draw_do_not_hide_a_candidate():
    rimes = [vowel + coda for vowel in "aeiou" for coda in "bdfgklmnprst"]
    words = [onset + rime for onset in "bdfgklmnprst" for rime in rimes]
    lexicon = lexicon_of((word,) for word in words if word != "bag")
    assert by_seed(generate(lexicon, ["bat"], per_seed=1)) == {"bat": ["bag"]}


def test_the_known_candidates_in_wuggys_lexicon(real_data):
    lexicon = read_lexicon(real_data / "wuggy_orthographic_english.txt")
    assert len(lexicon.words) == 66_230
    for seed in range(2):
        found = by_seed(generate(lexicon, ["dominant", "depletes"], 2, seed))
        assert sorted(found["dominant"]) == ["dalitant", "domilite"]
        assert found["depletes"][0] == "destotes"


def test_the_seed_number_alone_decides_a_seed_words_candidates():
    lexicon = Lexicon(toy_words(700), {})
    whole = by_seed(generate(lexicon, seed=1))
    some = lexicon.words[690:]
    assert by_seed(generate(lexicon, some[::-1], seed=1)) == {word: whole[word] for word in some}
    assert by_seed(generate(lexicon, some, seed=2)) != {word: whole[word] for word in some}


def test_a_barren_seed_is_reported_and_the_others_go_on():
    lexicon = lexicon_of([("bat",), ("cat",), ("ban",), ("see",), ("bee",)])
    generated = generate(lexicon, ["Cat ", "see", "strengths", "banana", "a/c", "cat"])
    assert by_seed(generated) == {"cat": ["can"]}
    assert generated.barren == {
        "see": "every candidate is a word in the lexicon",
        "strengths": "no attested transitions change exactly a third of the segments",
        "banana": "no word in the lexicon has 3 syllables",
        "a/c": "a seed must be letters alone",
    }


@pytest.mark.parametrize(
    ("per_seed", "message"), [(0, "from 1 to 10,000"), (10_000, "limit of 5,000,000 words")]
)
def test_too_few_or_too_many_candidates_are_refused(per_seed, message):
    with pytest.raises(SenseError, match=message):
        generate(Lexicon(toy_words(501), {}), per_seed=per_seed)
