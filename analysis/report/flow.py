"""Who was included and why, from arrival to analysis."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Q

from analysis.people.reading import in_chunks, responses_of
from analysis.stats.responses import Responses
from predictor.sense.progress import Progress
from predictor.sense.wording import counted, listing
from sense_study.survey.models import Study
from sense_study.survey.running.turnout import flagged


@dataclass(frozen=True)
class Flow:
    withdrew: int
    unfinished: int
    exclusions: dict[str, int]
    """People per reason."""
    beyond_quota: int
    unanswered: int
    """People who finished with no answer at all, which an imported file may hold."""
    included: int
    imported: int
    imports: list[str]
    """What each imported file held, and which of its rows were left out."""
    flagged: dict[str, int]
    """Included people per flag."""

    @property
    def excluded(self) -> int:
        return sum(self.exclusions.values())

    @property
    def finished(self) -> int:
        return self.included + self.unanswered + self.excluded + self.beyond_quota

    @property
    def unexcluded(self) -> int:
        """How many the results without the exclusions cover."""
        return self.finished - self.beyond_quota

    @property
    def started(self) -> int:
        return self.finished + self.unfinished + self.withdrew

    @property
    def elsewhere(self) -> bool:
        """Whether everyone answered in other software."""
        return 0 < self.started == self.imported

    @property
    def summary(self) -> str:
        losses = [
            f"{count:,} {what}"
            for count, what in (
                (self.withdrew, "withdrew"),
                (self.unfinished, "did not finish"),
                (self.excluded, "was excluded" if self.excluded == 1 else "were excluded"),
                (self.beyond_quota, "finished after the quota was met"),
                (self.unanswered, "answered nothing"),
            )
            if count
        ]
        covered = f"The analysis covers {counted(self.included, 'person', 'people')}"
        if not losses:
            return f"{covered}."
        return f"{covered}: of {self.started:,} who started, {listing(losses)}."


def read_study(
    study: Study, simulated: bool, progress: Progress
) -> tuple[Flow, Responses, Responses]:
    """The flow, the responses that the inclusion rule admits, and those with the excluded."""
    people = study.participants.people(simulated)
    usable = set(people.usable().values_list("pk", flat=True))
    counts = people.aggregate(
        started=Count("pk"),
        withdrew=Count("pk", filter=Q(withdrawn_at__isnull=False)),
        imported=Count("pk", filter=Q(kind=people.model.Kind.IMPORTED)),
    )
    exclusions: Counter[str] = Counter()
    excluded = set()
    for chunk in in_chunks(people.finished().exclude(excluded_reason=""), "excluded_reason"):
        chunk = chunk[~chunk.index.isin(usable)]
        exclusions.update(chunk["excluded_reason"])
        excluded.update(chunk.index)
    beyond = set(people.beyond_quota().values_list("pk", flat=True)) - usable - excluded
    flags = flagged(people.usable())
    # People go on finishing while an open study is read. They wait for the next report.
    read = responses_of(study, people.finished(), progress)
    finishers = read.of(read.people.isin(usable | excluded))
    included = finishers.of(finishers.people.isin(usable))
    names = ("speeding", "picking the same positions", "failing an attention check")
    flow = Flow(
        withdrew=counts["withdrew"],
        unfinished=max(counts["started"] - counts["withdrew"] - len(usable | excluded | beyond), 0),
        exclusions=dict(exclusions.most_common()),
        beyond_quota=len(beyond),
        unanswered=len(usable) - len(included),
        included=len(included),
        imported=counts["imported"],
        imports=[] if simulated else study.imports,
        flagged={name: n for name, n in zip(names, flags.values(), strict=True) if n},
    )
    return flow, included, finishers
