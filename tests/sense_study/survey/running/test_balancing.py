from collections import Counter
from itertools import combinations
from statistics import median

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from harness.arrivals import Shape, in_rounds, spread
from predictor.sense.questions import CHOOSE, Asked
from sense_study.survey.running.balancing import Balancer, Helping


def apart(groups):
    """Questions that share no items, from each dimension's numbers of options."""
    return {
        10 * m + q: Asked(CHOOSE, "", 1, tuple(f"{q}.{n}" for n in range(options)), f"m{m}")
        for m, group in enumerate(groups)
        for q, options in enumerate(group, 1)
    }


def in_turn(design, helping, people, seed=0):
    balancer, load, rng = Balancer(design), np.zeros(len(design)), np.random.default_rng(seed)
    for _ in range(people):
        places, pages = balancer.deal(load, helping, rng)
        load[places] += 1
        yield pages


sizes = st.lists(st.lists(st.integers(2, 20), min_size=1, max_size=8), min_size=1, max_size=5)
seeds = st.integers(0, 999)


@given(sizes.map(apart), st.integers(1, 9), st.integers(0, 4), st.booleans(), seeds)
def test_a_person_gets_the_least_loaded_questions_once_each(design, count, checks, blocks, seed):
    rng = np.random.default_rng(seed)
    load = rng.integers(0, 6, len(design))
    places, pages = Balancer(design).deal(load, Helping(count, checks, blocks), rng)
    assert [list(design)[at] for at in places] == [p.question for p in pages if p.question]
    assert pages[0].question is not None
    assert sum(page.question is None for page in pages) == checks
    loads = dict(zip(design, load, strict=True))
    for dimension in {asked.modality for asked in design.values()}:
        own = [q for q in design if design[q].modality == dimension]
        dealt = [page for page in pages if page.question in own]
        assert len({page.question for page in dealt}) == len(dealt) == min(count, len(own))
        assert sorted(loads[p.question] for p in dealt) == sorted(map(loads.get, own))[:count]
        assert all(sorted(p.order) == list(range(len(design[p.question].words))) for p in dealt)


@given(sizes.map(apart), st.integers(1, 9), seeds)
def test_with_no_drop_out_questions_never_differ_by_more_than_one(design, count, seed):
    load = Counter()
    for pages in in_turn(design, Helping(count), 20, seed):
        load.update(page.question for page in pages)
        for dimension in {asked.modality for asked in design.values()}:
            assert np.ptp([load[q] for q in design if design[q].modality == dimension]) <= 1


@given(st.integers(2, 12), st.integers(2, 5), st.integers(2, 9), st.integers(1, 15), seeds)
def test_with_no_drop_out_items_in_sets_never_differ_by_more_than_one(
    per_round, size, rounds, count, seed
):
    design, judged = in_rounds(per_round * size, size, rounds), Counter()
    for pages in in_turn(design, Helping(count), 20, seed):
        judged.update(word for page in pages for word in design[page.question].words)
        assert np.ptp([judged[str(item)] for item in range(per_round * size)]) <= 1


def test_a_persons_own_items_count_as_load_where_the_design_has_no_rounds():
    pairs = combinations("abcdefgh", 2)
    design = {q: Asked(CHOOSE, "", 1, words) for q, words in enumerate(pairs, 1)}
    (pages,) = in_turn(design, Helping(4), 1)
    assert sorted(word for page in pages for word in design[page.question].words) == [*"abcdefgh"]


def test_pairs_first_pages_and_first_words_are_all_about_equally_common():
    pairs, first_pages, first_words = Counter(), Counter(), Counter()
    for pages in in_turn(apart([[7] * 4]), Helping(2), 4200):
        pairs[tuple(sorted(page.question for page in pages))] += 1
        first_pages[pages[0].question] += 1
        first_words[pages[0].order[0]] += 1
    assert set(pairs) == set(combinations(range(1, 5), 2))
    for seen, kinds in ((pairs, 6), (first_pages, 4), (first_words, 7)):
        assert all(abs(times * kinds / 4200 - 1) < 0.15 for times in seen.values())


def test_blocks_keep_a_dimension_together_and_come_in_every_order():
    design = apart([[2] * 3] * 3)
    people = in_turn(design, Helping(3, in_blocks=True), 60)
    orders = {"".join(design[page.question].modality[1] for page in pages) for pages in people}
    assert {order[::3] for order in orders} == {"012", "021", "102", "120", "201", "210"}
    assert all(order[::3] == order[1::3] == order[2::3] for order in orders)


def test_drop_out_leaves_items_in_sets_within_three():
    shape = Shape(in_rounds(200, 4, 30), 25, 40)
    assert median(spread(seed, gap=300, shape=shape) for seed in range(5)) <= 3
    assert spread(0, gap=300, balanced=False, shape=shape) > 10


def test_steady_arrivals_with_drop_out_end_within_three():
    assert median(spread(seed, gap=60) for seed in range(15)) <= 3
    assert median(spread(seed, gap=60, balanced=False) for seed in range(3)) > 20
