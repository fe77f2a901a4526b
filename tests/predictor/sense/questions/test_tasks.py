"""What the pages, the files and the analysis assume of every task."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.sense.limits import MAX_OPTIONS
from predictor.sense.questions import BEST_WORST, CHOOSE, Asked, Scale

pytestmark = pytest.mark.parametrize(
    "task", [CHOOSE, BEST_WORST, Scale(), Scale(-3, 3), Scale(0, 1)], ids=str
)

shapes = st.integers(3, MAX_OPTIONS).flatmap(lambda n: st.tuples(st.just(n), st.integers(1, n - 1)))


def question(task, shape):
    options, picks = shape if task.relative else (1, 1)
    return Asked(task, "Which?", picks, tuple(f"word{n}" for n in range(options)))


def simulated(task, shape, seed):
    """A row of marks for each of some people."""
    rng = np.random.default_rng(seed)
    return task.simulate(
        rng.normal(0, 3, (20, len(question(task, shape).words))), shape[1], rng
    ).astype(int)


@given(shape=shapes, seed=st.integers(0, 1000))
def test_stored_answers_come_back_one_at_a_time_and_as_arrays(task, shape, seed):
    marks, options = simulated(task, shape, seed), range(len(question(task, shape).words))
    stored = task.pack(marks.T)
    assert stored.tolist() == [task.pack(row) for row in marks.tolist()]
    assert [task.unpack(each, options) for each in stored.tolist()] == marks.tolist()
    assert [task.mark(stored, option).tolist() for option in options] == marks.T.tolist()


@given(shape=shapes, seed=st.integers(0, 1000), data=st.data())
def test_the_order_shown_does_not_change_what_is_stored(task, shape, seed, data):
    marks = simulated(task, shape, seed)[0].tolist()
    order = data.draw(st.permutations(range(len(marks))))
    shown = [marks[option] for option in order]
    assert task.pack_shown(shown, order) == task.pack(marks)
    assert task.unpack(task.pack(marks), order) == shown


@given(shape=shapes, seed=st.integers(0, 1000))
def test_a_form_gives_the_marks_of_its_controls(task, shape, seed):
    marks = simulated(task, shape, seed)[0].tolist()

    def sent(name):
        places = [at for at, mark in enumerate(marks) if mark == task.controls[name]]
        return [*map(str, places if task.relative else marks), "-9", "junk", "99"]

    assert task.read(sent, len(marks)) == marks


@given(shape=shapes, seed=st.integers(0, 1000))
def test_careful_and_careless_people_give_whole_answers(task, shape, seed):
    asked = question(task, shape)
    for marks in [*simulated(task, shape, seed).tolist(), task.hurry(asked)]:
        assert len(marks) == len(asked.words)
        assert task.fits(asked, marks)
    assert not task.fits(asked, task.read(lambda name: [], len(asked.words)))
    assert task.flaw(len(asked.words), asked.picks, ()) is None


def test_the_attention_check_can_be_passed(task):
    assert task.check.task is task
    marks = task.unpack(task.passing, range(len(task.check.words)))
    assert task.fits(task.check, marks)
    assert task.pack(marks) == task.passing


def test_hurrying_fails_the_attention_check_of_a_scale(task):
    assert task.relative or task.pack(task.hurry(task.check)) != task.passing
