"""Template filters for statistics. The wording module loads no numerical library."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from analysis.report.italics import runs
from analysis.stats import wording
from predictor.sense.modalities import label

register = template.Library()
register.filter("modality", label)


@register.filter
def interval(low: float, high: float) -> str:
    return wording.interval(low, high)


for _filter in (wording.number, wording.p_value, wording.p_equals, wording.percent, wording.stars):
    register.filter(_filter)


@register.filter
def italics(text: str, also: str = "") -> SafeString:
    return _marked(runs(text, also=also))


@register.filter
def heading(text: str) -> SafeString:
    return _marked(runs(text, heading=True))


def _marked(pieces: list[tuple[str, bool]]) -> SafeString:
    tagged = (format_html("<i>{}</i>", text) if italic else text for text, italic in pieces)
    return format_html_join("", "{}", ((piece,) for piece in tagged))
