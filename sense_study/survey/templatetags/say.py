"""Not `{% translate %}`, which trusts its text as HTML: a researcher's wording must stay text."""

import json
import re
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from sense_study.survey.language import active

register = template.Library()
register.filter(active.written_date)


@register.simple_tag
def say(key: str, **values: Any) -> str:
    return active.say(key, **values)


@register.simple_tag
def say_counting(key: str, most: int, **values: Any) -> str:
    """For a script: what to say for each count from 1, so that it needs no rule for plurals."""
    said = [active.say(key, count, **values) for count in range(1, most + 1)]
    return json.dumps(said, ensure_ascii=False)


@register.simple_tag
def say_marked(key: str, link: str | None = None) -> SafeString:
    """The words in brackets become the link or, without one, bold."""
    before, marked, after = re.split(r"[][]", active.say(key), maxsplit=2)
    if link is None:
        return format_html("{}<strong>{}</strong>{}", before, marked, after)
    return format_html('{}<a href="{}">{}</a>{}', before, link, marked, after)
