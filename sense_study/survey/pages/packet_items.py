"""How the ethics packet stays short for a large study: some questions, and then lists."""

from itertools import chain, islice, zip_longest
from typing import Any

from predictor.sense.grouping import grouped
from predictor.sense.questions import Asked
from sense_study.survey.models import Study
from sense_study.survey.running import content

ALL_UP_TO, SAMPLE = 100, 12
MOST_WORDS, MOST_PROMPTS, MOST_MEDIA = 10_000, 200, 200


def sampled(questions: dict[int, Asked]) -> list[int]:
    """Every question of a small study, or else the first of each dimension's, taken in turn."""
    if len(questions) <= ALL_UP_TO:
        return list(questions)
    dimensions = grouped(questions, lambda pk: questions[pk].modality).values()
    in_turn = filter(None, chain.from_iterable(zip_longest(*dimensions)))
    return list(islice(in_turn, min(ALL_UP_TO, max(SAMPLE, len(dimensions)))))


def packet_items(study: Study, shown: content.Content) -> dict[str, Any]:
    """The study's size, and lists of what the screens leave out."""
    asked, sample = shown.questions.values(), len(sampled(shown.questions))
    words = sorted({word for each in asked for word in (each.cue, *each.words) if word})
    prompts = list(dict.fromkeys((each.prompt, each.labels) for each in asked))
    media = [(word, shown.media[word]) for word in words if word in shown.media]
    lists: dict[str, tuple[list, int]] = {
        "prompts": (prompts, MOST_PROMPTS),
        "words": (words, MOST_WORDS),
        "media": (media, MOST_MEDIA),
    }
    return {
        "pages": content.page_count(study) - study.attention_checks,
        "questions": len(asked),
        "dimensions": len({each.modality for each in asked}),
        "sample": sample if sample < len(asked) else 0,
        "has_sound": shown.has_sound,
        "shuffled": any(len(each.words) > 1 for each in asked),
    } | {
        name: {"listed": whole[:most], "left_out": max(0, len(whole) - most)}
        for name, (whole, most) in lists.items()
    }
