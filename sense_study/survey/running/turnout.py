"""How many people came, how far they got, and who was flagged."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, Q

from predictor.sense.modalities import label
from sense_study.survey.models import Participant, Study
from sense_study.survey.models.participant import ParticipantQuerySet
from sense_study.survey.running.balancing import STANDINGS, USABLE
from sense_study.survey.running.content import content_of
from sense_study.survey.running.holds import holders
from sense_study.survey.running.places import Places

FLAGS = {
    "speeding": ("Speeding", Q(flag_speeding=True)),
    "same_positions": ("Same positions", Q(flag_same_positions=True)),
    "failed_checks": ("Failed a check", Q(failed_checks__gt=0)),
}


def by_status(study: Study, people: ParticipantQuerySet) -> dict[str, ParticipantQuerySet]:
    """Everyone falls under exactly one status."""
    present = people.filter(withdrawn_at=None)
    unfinished = present.filter(finished=False, excluded_reason="")
    active = Q(pk__in=holders(study))
    return {
        "Usable": people.usable(),
        "Beyond the quota": people.beyond_quota(),
        "In progress": unfinished.filter(active),
        "Dropped out": unfinished.exclude(active),
        "Excluded": present.exclude(excluded_reason=""),
        "Withdrew": people.exclude(withdrawn_at=None),
    }


def with_status(study: Study, people: list[Participant]) -> list[tuple[Participant, str]]:
    groups = by_status(study, Participant.objects.filter(pk__in=[person.pk for person in people]))
    status = {pk: name for name in groups for pk in groups[name].values_list("pk", flat=True)}
    return [(person, status.get(person.pk, "")) for person in people]


def with_counts(studies: Iterable[Study]) -> list[tuple[Study, int]]:
    """Each study with its number of usable completions."""
    studies = list(studies)
    usable = Participant.objects.filter(study__in=studies).people().usable()
    counts = dict(usable.values_list("study").annotate(Count("pk")))
    return [(study, counts.get(study.pk, 0)) for study in studies]


def flagged(people: ParticipantQuerySet) -> dict[str, int]:
    counts = {f"n_{name}": Count("pk", filter=flag) for name, (_, flag) in FLAGS.items()}
    return dict(zip(FLAGS, people.aggregate(**counts).values(), strict=True))


def turnout(study: Study) -> dict[str, Any]:
    """Counts of real and imported people, in a fixed number of queries."""
    people = study.participants.people()
    groups = by_status(study, people)
    counts = {status: group.count() for status, group in groups.items()}
    stopped = groups["Dropped out"].filter(kind=Participant.Kind.REAL).values_list("answered")
    timed = groups["Usable"].exclude(duration_seconds=None).order_by("duration_seconds")
    n = timed.count()
    middle: list[Any] = list(
        timed.values_list("duration_seconds", flat=True)[max(n - 1, 0) // 2 : n // 2 + 1]
    )
    return {
        "consented": sum(counts.values()),
        "statuses": {name: n for name, n in counts.items() if n or name != "Beyond the quota"},
        "usable": counts["Usable"],
        "balance": balance(study) if any(counts.values()) else [],
        "beyond_quota": counts["Beyond the quota"],
        "ended": sum(counts.values()) - counts["In progress"],
        "dropped": counts["Dropped out"],
        "flags": [(name, FLAGS[name][0], count) for name, count in flagged(people).items()],
        "stopped_after": list(stopped.annotate(Count("pk")).order_by("answered")),
        "median_minutes": sum(middle) / len(middle) / 60 if middle else None,
    }


class Judgements(NamedTuple):
    """How many usable judgements one dimension's items have."""

    dimension: str
    items: int
    fewest: int
    median: float
    most: int


def balance(study: Study) -> list[Judgements]:
    import numpy as np

    usable, rows = Places(study).counts[STANDINGS.index(USABLE)], []
    for name, deck in content_of(study).balancer.decks.items():
        fewest, median, most = np.quantile(items := deck.judgements(usable), [0, 0.5, 1])
        rows.append(Judgements(label(name), len(items), int(fewest), float(median), int(most)))
    return rows
