"""Reading a participant's page, with no need for Django."""

import re
from html import unescape


def form_of(html):
    """The first form's address and hidden fields."""
    hidden = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', html)
    action = re.search(r'<form method="post" action="([^"]*)"', html)[1]
    return unescape(action), {name: unescape(value) for name, value in hidden}


def choices_of(html):
    """Word to value, in the order shown."""
    boxes = re.findall(r'name="choice" value="([^"]*)"[^>]*> ([^<]+)', html)
    return {word: value for value, word in boxes}


def code_of(html):
    shown = re.search(r'id="completion-code">([^<]*)', html)
    return shown and shown[1]
