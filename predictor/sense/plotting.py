"""One look for every figure: readable by colour-blind people, and fit for print.

Draw inside a function marked `@styled`. Nothing here touches pyplot or a notebook's settings.
"""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.rcsetup import cycler
from matplotlib.textpath import text_to_path
from numpy.typing import ArrayLike

from predictor.sense.files.writing import write_whole
from predictor.sense.fonts import FONT, font_for
from predictor.sense.questions.design import DISTRACTOR, TARGET

# Okabe and Ito's palette. Pair a colour with a marker or a line style, for grey-scale print.
BLUE, VERMILION, GREEN, ORANGE = "#0072B2", "#D55E00", "#009E73", "#E69F00"
SKY, PURPLE, GREY, INK = "#56B4E9", "#CC79A7", "#767676", "#222222"
COLOURS = (BLUE, VERMILION, GREEN, ORANGE, SKY, PURPLE, INK)
MARKERS = ("o", "^", "s", "D", "v", "P", "X")
ROLE_STYLE: dict[str, dict[str, Any]] = {
    TARGET: {"color": BLUE, "marker": "o"},
    DISTRACTOR: {"color": VERMILION, "marker": "^"},
}

APART: dict[str, Any] = {"fontfeatures": ["-liga"]}
"""For a word under study: "fl" stays two letters, and the PDF needs no second font for it."""
COLUMN = 3.3
"""Inches: a journal's column, whose text can still be read when it fills a phone."""

_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a word such as "$x^" is text
    "text.usetex": False,
    "text.color": INK,
    "font.family": "sans-serif",
    "font.sans-serif": [FONT, "Arial", "Helvetica"],
    "font.size": 9,
    "axes.titlesize": 11,  # not bold: a PDF has the regular face alone
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.prop_cycle": cycler(color=COLOURS),
    "grid.color": "#E3E3E3",
    "legend.frameon": False,
    "svg.fonttype": "none",  # text stays editable
    "svg.hashsalt": "sense",  # the same figure gives the same file
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "ps.fonttype": 42,  # or a PDF embeds its font again for each 256 characters
}


@contextmanager
def _style() -> Iterator[None]:
    with mpl.rc_context(_STYLE), warnings.catch_warnings():
        # An SVG keeps such a letter as text, and the reader's own fonts draw it.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


styled = _style()
"""Runs a drawing function in the shared style."""


def new_figure(width: float = 6.5, height: float = 4, **subplots: Any) -> tuple[Figure, Any]:
    """A figure, in inches, and its axes. Keywords such as `ncols` go to `Figure.subplots`."""
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, figure.subplots(**subplots)


@styled
def render(figure: Figure) -> dict[str, bytes]:
    """The figure as an `svg` and a `pdf` file, with no date in them."""
    svg, pdf = io.BytesIO(), io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None})
    with mpl.rc_context({"font.sans-serif": [font_for(svg.getvalue().decode()), FONT]}):
        figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
    return {"svg": svg.getvalue(), "pdf": pdf.getvalue()}


def save_figure(figure: Figure, stem: Path) -> bytes:
    """Write `stem.svg` and `stem.pdf`, and return the SVG."""
    files = render(figure)
    for format, content in files.items():
        write_whole(stem.with_name(f"{stem.name}.{format}"), content)
    return files["svg"]


def label_points(
    axes: Axes, x: ArrayLike, y: ArrayLike, labels: Sequence[str], size: float = 8
) -> None:
    """Write each label in the nearest free place to its point, with a line to it if that is far.

    Call it last, once the limits and titles are set, because it fixes the layout. A label for
    which the axes have no room is left out.
    """
    figure = axes.get_figure(root=True)
    assert figure is not None
    if figure.get_layout_engine():
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
    to_points = axes.transData + mpl.transforms.Affine2D().scale(72 / figure.dpi)
    points = to_points.transform(np.column_stack([x, y]))
    frame = axes.bbox.get_points() * 72 / figure.dpi
    font = FontProperties(size=size)
    widths = [text_to_path.get_text_width_height_descent(t, font, False)[0] for t in labels]
    halves = np.column_stack([np.array(widths) / 2 + 1, np.full(len(labels), size * 0.6)])
    to_data, lines = to_points.inverted(), []
    for at, centre in _free_places(points, halves, frame):
        left, middle = to_data.transform(centre)
        axes.text(left, middle, labels[at], size=size, ha="center", va="center", **APART)
        edge = points[at].clip(centre - halves[at], centre + halves[at])
        if np.hypot(*(edge - points[at])) > size:
            lines.append(to_data.transform([points[at], edge]))
    axes.add_collection(LineCollection(lines, colors=GREY, linewidths=0.4, zorder=1), autolim=False)


def _free_places(
    points: np.ndarray, halves: np.ndarray, frame: np.ndarray
) -> Iterator[tuple[int, np.ndarray]]:
    """Each label's number and centre, given its half-width and half-height, all in points."""
    marker = 3.0
    angles = np.radians([0, 180, 90, 270, *(a for a in range(15, 360, 15) if a % 90)])
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    sides = (ways * 3).clip(-1, 1)
    gaps = marker + 1 + np.arange(0, 160, 3)[:, None, None]
    # A label keeps further from other points than from its own, so that it names one clearly.
    taken, taken_halves = points, np.tile([marker + 6, marker + 2], (len(points), 1))
    crowding = (np.abs(points[:, None] - points) < (45, 14)).all(axis=2).sum(axis=1)
    for at in np.argsort(-crowding, kind="stable"):
        half = halves[at]
        centres = (points[at] + gaps * ways + sides * half).reshape(-1, 2)
        centres = centres[((centres - half >= frame[0]) & (centres + half <= frame[1])).all(axis=1)]
        reach = half + taken_halves
        near = (np.abs(centres[:, None, way] - taken[:, way]) < reach[:, way] for way in (0, 1))
        clash = np.delete(np.logical_and(*near), at, axis=1).any(axis=1)
        if not clash.all():
            centre = centres[clash.argmin()]
            taken, taken_halves = np.vstack([taken, centre]), np.vstack([taken_halves, half])
            yield int(at), centre
