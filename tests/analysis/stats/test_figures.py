from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib import rcParams
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.text import Text
from matplotlib.textpath import TextPath

from analysis.stats import analyze_responses, figures
from analysis.stats.figures import score_figure, word_figure
from analysis.stats.figures.scatter import FEW_LABELS
from harness.judging import answered, dealt_design
from predictor.sense.fonts import FONT, font_for
from predictor.sense.plotting import render
from tests.analysis.stats.studies import some_rates

PHONE = 300
"""Pixels that are left for a figure, inside the admin's card."""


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
    svg, pdf = render(figure).values()
    assert {*odd, "$a^$"} <= set(ElementTree.fromstring(svg).itertext())
    assert pdf.startswith(b"%PDF") and b"/FontFile2" in pdf and b"/Type3" not in pdf
    assert rcParams["text.parse_math"]


@pytest.mark.parametrize("text", ["AVA flip −0.5", "ʃʌ̃mp żółć", "бу́ба ξ"])
def test_a_cut_of_the_font_draws_as_the_whole_does(text):
    whole, cut = (
        TextPath((0, 0), text, prop=FontProperties(family=[name]))
        for name in (FONT, font_for(text))
    )
    assert findfont(FontProperties(family=[font_for(text)])) != findfont(
        FontProperties(family=[FONT])
    )
    np.testing.assert_array_equal(cut.vertices, whole.vertices)


@pytest.mark.parametrize("items", [4, 200])
def test_every_label_is_inside_its_figure_and_can_be_read_on_a_phone(items):
    design = dealt_design("choose", items, dimensions=["a dimension with a very long name" * 2])
    design["word"] += np.where(design.index % 2, "_a_recording_with_a_long_name.wav", "")
    results = analyze_responses(answered(design, 20), permutations=9)
    name = design["modality"][0]
    for figure in (
        score_figure(results.item_scores, name),
        word_figure(results.words, name),
        figures.correlation_figure(results.correlations),
        figures.effect_figure(results.effects),
    ):
        FigureCanvasAgg(figure).draw()
        placed = [*figure.texts, *(text for axes in figure.axes for text in axes.texts)]
        assert all(
            0 <= (box := t.get_window_extent()).x0 < box.x1 <= figure.bbox.x1 for t in placed
        )
        smallest = min(text.get_fontsize() for text in figure.findobj(Text) if text.get_text())
        assert smallest / 72 / figure.get_figwidth() * PHONE >= 10  # pixels
