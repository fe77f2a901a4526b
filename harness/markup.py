"""Reading a participant's page, with no need for Django."""

import re
import wave
from array import array
from html import unescape
from io import BytesIO
from itertools import groupby


def form_of(html):
    """The first form's address and hidden fields."""
    hidden = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', html)
    action = re.search(r'<form method="post" action="([^"]*)"', html)[1]
    return unescape(action), {name: unescape(value) for name, value in hidden}


def choices_of(html):
    """Word to value, in the order shown."""
    boxes = re.findall(r'name="choice" value="([^"]*)"[^>]*> (?:<bdi[^>]*>)?([^<]+)', html)
    return {word: value for value, word in boxes}


def question_of(html):
    """Which task's controls the page has, if any. The sound check counts as one."""
    marks = {
        "sound check": 'name="beeps"',
        "best-worst": 'name="best"',
        "scale": 'data-task="scale"',
        "choose": 'name="choice"',
    }
    asking = "data-picks" in html
    return next((task for task, mark in marks.items() if asking and mark in html), None)


def picks_of(html):
    return int(re.search(r'data-picks="(\d+)"', html)[1])


def answer_to(html, rng):
    """A whole answer at random: the fields to send, and what they say in the page's own words."""
    match question_of(html):
        case "choose":
            items = _texts(html, r'name="choice" value="(\d+)"[^>]*> (.*?)</label')
            chosen = rng.sample(items, picks_of(html))
            return [("choice", value) for value, _ in chosen], sorted(word for _, word in chosen)
        case "best-worst":
            items = _texts(html, r'name="best" value="(\d+)".*?"item">(.*?)</div>')
            (best, most), (worst, least) = rng.sample(items, 2)
            return [("best", best), ("worst", worst)], [most, least]
    ends = re.search(r'min="(-?\d+)" max="(-?\d+)"', html)
    points = re.findall(r'name="choice" value="(-?\d+)"', html)
    point = str(rng.randint(*map(int, ends.groups())) if ends else rng.choice(points))
    rated = _texts(html, r'()class="alone[^>]*>(.*?)</div>')[-1:]
    return [("choice", point)], [*(word for _, word in rated), point]


def _texts(html, pattern):
    found = re.findall(pattern, html, re.DOTALL)
    return [(value, unescape(re.sub("<[^>]*>", "", text)).strip()) for value, text in found]


def sounds_of(html):
    """What each player fetches when it is started without JavaScript."""
    return list(map(unescape, re.findall(r'<audio [^>]* src="([^"]*)"', html)))


def files_of(html):
    """The page's own sounds and pictures."""
    return list(dict.fromkeys(re.findall(r'src="(/media/[^"]*)"', html)))


def beeps_in(wav):
    """Counts the stretches of sound in a 16-bit WAV file."""
    with wave.open(BytesIO(wav)) as file:
        step, samples = file.getframerate() // 20, array("h", file.readframes(file.getnframes()))
    loud = (max(samples[at : at + step]) > 500 for at in range(0, len(samples), step))
    return sum(is_loud for is_loud, _ in groupby(loud))


def code_of(html):
    shown = re.search(r'id="completion-code">([^<]*)', html)
    return shown and shown[1]
