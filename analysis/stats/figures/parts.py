"""What the figures share. Margins are fixed, which halves the time that dozens of them take."""

import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator

from predictor.sense.plotting import APART, COLUMN, GREY, styled

ROW, LINE = 0.19, 0.15
"""Inches, for a named row and for a line of text."""
_LETTERS_ACROSS, _MOST_INCHES = 48, 1.5


@styled
def mark_simulated(figure: Figure) -> None:
    """Write across the figure that its data are not real, so that no crop can lose the label."""
    look = {"size": 6 * figure.get_figwidth(), "color": GREY, "alpha": 0.25, "rotation": 20}
    figure.text(0.55, 0.55, "SIMULATED DATA", look, ha="center", va="center")


class Column:
    """A figure that grows downwards, a part at a time."""

    def __init__(self) -> None:
        self._figure, self._height = Figure(), 0.05
        self._axes: list[tuple[Axes, float, float, float]] = []
        self._texts: list[tuple[float, str, dict]] = []

    def title(self, text: str) -> None:
        self._height += 0.15 * bool(self._axes)
        self._texts.append((self._height, shortened(text, 38), {"x": 0.02, "size": 10}))
        self._height += 0.22

    def text(self, text: str, x: float = 0.5) -> None:
        lines = textwrap.wrap(text, _LETTERS_ACROSS, max_lines=3, placeholder="…")
        look = {"x": x, "ha": "center" if x == 0.5 else "left", "size": 8.5}
        self._texts.append((self._height, "\n".join(lines), look))
        self._height += LINE * len(lines) + 0.04

    def axes(self, height: float, left: float = 0.6) -> Axes:
        axes = self._figure.add_axes((0, 0, 1, 1))
        axes.tick_params(labelsize=8.5)
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        self._axes.append((axes, self._height, height, left))
        self._height += height + 0.27
        return axes

    def rows(self, names: Sequence[str], row: float = ROW) -> Axes:
        """Axes with a named row at each whole number from 0, downwards."""
        names = [_fitted(name) for name in names]
        axes = self.axes(row * len(names) + 0.08, max(map(_inches, names)) + 0.14)
        axes.set(yticks=[], ylim=(len(names) - 0.4, -0.6))
        beside = axes.get_yaxis_transform()
        for at, name in enumerate(names):  # text is several times quicker than ticks
            axes.text(-0.03, at, name, transform=beside, size=8.5, ha="right", va="center", **APART)
        return axes

    def finished(self, legend_rows: int = 0) -> Figure:
        """With room at the foot for a legend."""
        height = self._height + legend_rows * 0.2 + 0.03
        self._figure.set_size_inches(COLUMN, height)
        for axes, top, tall, left in self._axes:
            wide = 1 - (left + 0.15) / COLUMN
            axes.set_position((left / COLUMN, 1 - (top + tall) / height, wide, tall / height))
        for top, text, look in self._texts:
            self._figure.text(y=1 - top / height, s=text, va="top", **look)
        return self._figure


def add_legend(figure: Figure, columns: int) -> Figure:
    """Of the first axes, which the others are like."""
    entries = figure.axes[0].get_legend_handles_labels()
    figure.legend(
        *entries,
        loc="lower center",
        ncols=columns,
        fontsize=8.5,
        borderpad=0,
        handlelength=1.2,
        handletextpad=0.3,
        columnspacing=1,
    )
    return figure


def shortened(text: str, letters: int) -> str:
    """From the middle, since names such as those of files often differ only at the end.

    >>> shortened("recording_of_bouba_1.wav", 12)
    'record…1.wav'
    """
    start = letters // 2
    return text if len(text) <= letters else f"{text[:start]}…{text[start + 1 - letters :]}"


def _fitted(name: str) -> str:
    return next(
        short for n in range(30, 4, -2) if _inches(short := shortened(name, n)) < _MOST_INCHES
    )


def _inches(text: str) -> float:
    font = FontProperties(size=8.5)
    return text_to_path.get_text_width_height_descent(text, font, False)[0] / 72
