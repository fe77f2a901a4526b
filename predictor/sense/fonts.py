"""Small cuts of the figures' font. With the whole of it, a PDF takes twice as long to write."""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

from fontTools import subset
from matplotlib.font_manager import FontEntry, FontProperties, findfont, fontManager

FONT = "DejaVu Sans"
_USUAL = {*range(128), *map(ord, "’…−×")}
_BLOCK = 128
"""Other letters come with their neighbours, so that one cut serves all of a study's figures."""


def font_for(text: str) -> str:
    """The name by which matplotlib finds a font that draws this text as `FONT` does."""
    return _cut(frozenset(code // _BLOCK for code in set(map(ord, text)) - _USUAL))


@cache
def _cut(blocks: frozenset[int]) -> str:
    options = subset.Options(glyph_names=True, name_IDs=["*"], notdef_outline=True)
    options.drop_tables += ["FFTM", "MATH"]
    cutter, folder = subset.Subsetter(options), Path(tempfile.mkdtemp(prefix="sense-font-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    others = (block * _BLOCK + at for block in blocks for at in range(_BLOCK))
    cutter.populate(unicodes={*_USUAL, *others})
    with subset.load_font(findfont(FontProperties(family=[FONT])), options) as font:
        cutter.subset(font)
        font.save(path := folder / "cut.ttf")
    fontManager.ttflist.append(FontEntry(str(path), name=folder.name, size="scalable"))
    return folder.name
