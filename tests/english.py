"""Finding English in what should be another language."""

import re

from wordfreq import zipf_frequency

OTHERS = ("de", "es", "fr", "it", "nl")
_LOANS = {"qualtrics", "prolific", "cookie", "cookies", "ids"}
_OWN = {"fr": {"but", "microphone"}, "it": {"all"}, "nl": {"back", "been"}}


def english_in(text, language):
    """The words that are at least twenty times as common in English."""
    words = set(re.findall(r"[^\W\d_]{2,}", text.lower().replace("sense-study", ""))) - _LOANS
    return {
        word
        for word in words - _OWN.get(language, set())
        if zipf_frequency(word, "en", "small") - 1.3 > zipf_frequency(word, language, "small", 2)
    }
