"""From an empty data folder to a default draft in each language, and then to a second.

Also how often our syllables are as many as Wuggy's, whose lexicons are in SENSE_TEST_DATA.
Name languages to run only those. The encoder is downloaded before the clock starts.
"""

import sys
import tempfile

from benchmarks import needs
from benchmarks.timing import command

CODES = sys.argv[1:] or ["de", "es", "fr", "it", "nl"]
WUGGYS = {"es": "orthographic_spanish.txt", "it": "orthographic_italian.txt"}


def drafts() -> None:
    print("| Language | First draft | CPU | Memory | Next draft | CPU | Memory |")
    print(f"|---|{'--:|' * 6}")
    with tempfile.TemporaryDirectory() as home:
        command(home, "score", "parola", "--model", "multilingual")
    for code in CODES:
        with tempfile.TemporaryDirectory() as home:
            first = command(home, "design", "first", "--language", code)
            second = command(home, "design", "next", "--language", code, "--seed", 1)
            print(f"| {code} | {first} | {second} |", flush=True)


def syllables() -> None:
    from predictor.sense.words.lexicon import installed_lexicon
    from predictor.sense.words.lexicon_file import read_lexicon

    lexicons = needs.data("other_lexicons")
    print("\n| Language | Wuggy's words | With as many syllables |\n|---|--:|--:|")
    for code in sorted(WUGGYS.keys() & CODES):
        theirs, ours = read_lexicon(lexicons / WUGGYS[code], code).given, installed_lexicon(code)
        alike = sum(len(ours.syllables(word)) == len(parts) for word, parts in theirs.items())
        print(f"| {code} | {len(theirs):,} | {alike / len(theirs):.1%} |")


if __name__ == "__main__":
    drafts()
    syllables()
