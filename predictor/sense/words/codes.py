"""Languages' BCP 47 codes and English names, for words and for participants alike."""

import re
from functools import cache

_LONGEST = 35
"""What BCP 47 asks a field to hold."""


@cache
def language_names() -> dict[str, str]:
    """By code, from the registry of BCP 47."""
    from langcodes.registry_parser import parse_registry

    return {
        entry["Subtag"]: re.sub(r"^Modern | \(.*", "", entry["Description"][0])
        for entry in parse_registry()
        if entry["Type"] == "language" and "Deprecated" not in entry
    } | {"mis": "an unlisted language"}


def standard_code(text: str) -> str:
    """From a code or an English name. Empty if it is no language's.

    >>> [standard_code(text) for text in [" DE ", "ger", "de_ch", "Yoruba", "xx"]]
    ['de', 'de', 'de-CH', 'yo', '']
    """
    from langcodes import standardize_tag, tag_is_valid

    names, tag = language_names(), text.strip()
    if not tag_is_valid(tag):
        tag = next((code for code, name in names.items() if name.lower() == tag.lower()), "")
    tag = tag and standardize_tag(tag)
    return tag if tag.split("-")[0] in names and len(tag) <= _LONGEST else ""
