from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib import rcParams
from matplotlib.backends.backend_agg import FigureCanvasAgg

from analysis.stats.figures import word_figure
from analysis.stats.figures.scatter import FEW_LABELS
from predictor.sense.plotting import render
from tests.analysis.stats.studies import some_rates


def labels_of(figure, words):
    FigureCanvasAgg(figure).draw()
    texts = [text for text in figure.axes[0].texts if text.get_text() in set(words)]
    return {text.get_text(): text.get_window_extent() for text in texts}


@pytest.mark.parametrize("crowded", [False, True])
def test_every_word_is_labelled_inside_the_axes_with_no_overlap(crowded):
    rates = some_rates(1, ["visual"])
    if crowded:  # as after one response to a model that saturates: four distinct points
        rates = rates.assign(rate=np.arange(28) % 2, rating=(rates["role"] == "target") * 1.0)
    figure = word_figure(rates, "visual")
    boxes = labels_of(figure, rates["word"])
    assert sorted(boxes) == sorted(rates["word"])
    assert not any(one.overlaps(other) for one, other in combinations(boxes.values(), 2))
    frame = figure.axes[0].bbox
    assert all(frame.contains(*box.min) and frame.contains(*box.max) for box in boxes.values())


def test_a_large_study_labels_its_most_extreme_words():
    rates = some_rates(1, ["visual"], people=2000, questions=20)
    labelled = labels_of(word_figure(rates, "visual"), rates["word"])
    assert len(labelled) == FEW_LABELS
    assert {*rates.sort_values("rate")["word"].iloc[[0, -1]]} <= set(labelled)


@pytest.mark.filterwarnings("error")
def test_any_word_stays_text_and_no_setting_leaks():
    rates = some_rates(1, ["$a^$"])
    odd = [r"$\frac{$", "<b>&", "ʃʌmp", "猫"]
    rates.loc[:3, "word"] = odd
    figure = word_figure(rates, "$a^$")
    assert {*odd, "$a^$"} <= set(ElementTree.fromstring(render(figure)).itertext())
    pdf = render(figure, "pdf")
    assert pdf.startswith(b"%PDF") and b"/FontFile2" in pdf and b"/Type3" not in pdf
    assert rcParams["text.parse_math"]
