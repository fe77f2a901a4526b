from collections import Counter
from itertools import combinations
from random import Random
from statistics import median

from hypothesis import given
from hypothesis import strategies as st

from harness.arrivals import spread
from sense_study.survey.running.balancing import deal

sizes = st.lists(st.lists(st.integers(2, 20), min_size=1, max_size=8), min_size=1, max_size=5)
designs = sizes.map(
    lambda groups: {
        f"m{m}": {10 * m + q: options for q, options in enumerate(group, 1)}
        for m, group in enumerate(groups)
    }
)
loads = st.dictionaries(st.integers(1, 50), st.integers(0, 5))
rngs = st.integers().map(Random)


@given(designs, loads, st.integers(1, 9), st.integers(0, 4), rngs)
def test_a_person_gets_the_least_loaded_questions_once_each(design, load, count, checks, rng):
    pages = deal(design, load, count, rng, [7] * checks)
    assert pages[0].question is not None
    assert sum(page.question is None for page in pages) == checks
    for options in design.values():
        dealt = [page for page in pages if page.question in options]
        assert len({page.question for page in dealt}) == len(dealt) == min(count, len(options))
        lightest = sorted(load.get(question, 0) for question in options)[:count]
        assert sorted(load.get(page.question, 0) for page in dealt) == lightest
        assert all(sorted(page.order) == list(range(options[page.question])) for page in dealt)


@given(designs, st.integers(1, 9), rngs)
def test_with_no_drop_out_questions_never_differ_by_more_than_one(design, count, rng):
    load = Counter()
    for _ in range(20):
        load.update(page.question for page in deal(design, load, count, rng))
        for options in design.values():
            assert max(load[q] for q in options) - min(load[q] for q in options) <= 1


def test_pairs_first_pages_and_first_words_are_all_about_equally_common():
    design, rng, load = {"m": dict.fromkeys(range(4), 7)}, Random(0), Counter()
    pairs, first_pages, first_words = Counter(), Counter(), Counter()
    for _ in range(4200):
        pages = deal(design, load, 2, rng)
        load.update(page.question for page in pages)
        pairs[tuple(sorted(page.question for page in pages))] += 1
        first_pages[pages[0].question] += 1
        first_words[pages[0].order[0]] += 1
    assert set(pairs) == set(combinations(range(4), 2))
    for seen, kinds in ((pairs, 6), (first_pages, 4), (first_words, 7)):
        assert all(abs(times * kinds / 4200 - 1) < 0.15 for times in seen.values())


def test_steady_arrivals_with_drop_out_end_within_three():
    assert median(spread(seed, gap=60) for seed in range(15)) <= 3
    assert median(spread(seed, gap=60, balanced=False) for seed in range(3)) > 20
