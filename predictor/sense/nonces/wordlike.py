"""The filters that keep words easy to read and say, learned from a lexicon in any language."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from predictor.sense.errors import SenseError
from predictor.sense.words.lexicon import Lexicon
from predictor.sense.words.sounds import clusters, transcribe_list
from predictor.sense.words.wordlikeness import FLOOR, Trigrams

_WORDS_PER_WITNESS = 10_000


class Wordlike:
    """Each method gives the words that it rejects, with the evidence."""

    def __init__(self, lexicon: Lexicon, shortest: int, longest: int) -> None:
        if not 1 <= shortest <= longest:
            raise SenseError(f"A word cannot have from {shortest} to {longest} letters.")
        self.lexicon, self.shortest, self.longest = lexicon, shortest, longest
        # A large lexicon has a loan or an abbreviation to vouch for almost anything.
        self.witnesses = ceil(len(lexicon.words) / _WORDS_PER_WITNESS)

    def length(self, words: Sequence[str]) -> dict[str, str]:
        allowed = f"{self.shortest} to {self.longest}"
        return {word: allowed for word in words if not self.shortest <= len(word) <= self.longest}

    def spelling(self, words: Sequence[str]) -> dict[str, str]:
        trigrams = Trigrams(self.lexicon.words)
        shares = zip(words, trigrams.wordlikeness(words).tolist(), strict=True)
        odd = {word: "" for word, share in shares if share < FLOOR}
        against_rules = zip(words, map(self.lexicon.language.misspelled, words), strict=True)
        odd |= {word: letters for word, letters in against_rules if letters}
        return odd | trigrams.rare(words, self.witnesses)

    def sound(self, words: Sequence[str], sounds: Sequence[str]) -> dict[str, str]:
        real = transcribe_list(self.lexicon.words, self.lexicon.language)
        counts = Counter(cluster for sound in real for cluster in clusters(sound))
        return {
            word: cluster
            for word, sound in zip(words, sounds, strict=True)
            for cluster in clusters(sound)
            if counts[cluster] < self.witnesses
        }
