"""Finding a person's page and storing their answer.

Every answer runs these statements, and the ORM would spend more on building them than the
database does on running them. So they are SQL, in the subset that SQLite and PostgreSQL share.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from sense_study.survey.models import Participant
from sense_study.survey.recruitment import recruiters, sona
from sense_study.survey.running import content, flags
from sense_study.survey.running.balancing import ACTIVE
from sense_study.survey.running.places import changing

_FIND = """
    SELECT p.id, p.kind, p.hold, p.answered, p.finished, p.withdrawn_at IS NOT NULL,
           s.id, s.slug, s.title, s.state, s.is_demo, s.instructions, s.stimuli_id, s.created_at,
           t.id, t.question_id, t."order",
           (SELECT COUNT(*) FROM survey_trial WHERE participant_id = p.id)
    FROM survey_participant p
    JOIN survey_study s ON s.id = p.study_id
    LEFT JOIN survey_trial t ON t.participant_id = p.id AND t.position = p.answered
    WHERE p.{column} = %s
"""
_ADVANCE = """
    UPDATE survey_participant SET answered = answered + 1, last_seen_at = %s
    WHERE id = %s AND answered = %s AND withdrawn_at IS NULL
"""
_STORE = "UPDATE survey_trial SET picks = %s, answered_at = %s, response_ms = %s WHERE id = %s"


class Position(NamedTuple):
    """Where a person stands. The server holds this, never the browser."""

    participant_id: int
    kind: str
    hold: str
    answered: int
    finished: bool
    withdrawn: bool
    study_id: int
    slug: str
    title: str
    state: str
    is_demo: bool
    instructions: str
    stimuli_id: int
    created_at: Any
    trial_id: int | None
    question_id: int | None
    order: str
    pages: int

    def item(self) -> flags.Item:
        """The waiting question, with its words in the order shown."""
        item = flags.CHECK
        if self.question_id:
            item = content.items(self.stimuli_id, self.state, self.created_at)[self.question_id]
        return item._replace(words=tuple(item.words[int(i)] for i in self.order.split(",")))

    def participant(self) -> Participant:
        return Participant.objects.select_related("study").get(pk=self.participant_id)


def find(token: str, resumed: bool = False) -> Position | None:
    with _cursor() as cursor:
        cursor.execute(_FIND.format(column="resume_token" if resumed else "token"), [token])
        row = cursor.fetchone()
    return Position(*row) if row else None


def picks_at(order: str, positions: Iterable[int]) -> int:
    """Pages know only the positions on the screen. Trials store options of the design."""
    options = order.split(",")
    return sum(1 << int(options[position]) for position in positions)


def store(at: Position, positions: Iterable[int], milliseconds: int | None) -> bool:
    """Store the waiting page's answer, unless another request has. The first answer stands."""
    picks = picks_at(at.order, positions)
    last = at.answered + 1 == at.pages
    if at.hold == ACTIVE and not last:
        with transaction.atomic():
            return _write(at, picks, milliseconds)
    # The end, or a return after a silence: either changes the counts that balance the study.
    with changing(at.study_id, at.participant_id) as person:
        stored = _write(at, picks, milliseconds)
        if stored:
            person.answered, person.last_seen_at = at.answered + 1, timezone.now()
            if last and not content.background_questions(person.study.background_questions):
                _finish(person)
    return stored


def finish(at: Position, background: dict[str, str]) -> None:
    """Store the background answers, which come after the last question."""
    with changing(at.study_id, at.participant_id) as person:
        if not (person.finished or person.withdrawn_at):
            person.background = background
            _finish(person)


def _cursor() -> CursorWrapper:
    """PostgreSQL takes longer to plan these than to run them. This cursor lets it plan once."""
    if connection.vendor != "postgresql":
        return connection.cursor()
    from psycopg import Cursor

    connection.ensure_connection()
    connection.connection.prepare_threshold = 0
    return connection.make_cursor(Cursor(connection.connection))  # type: ignore[arg-type]


def _write(at: Position, picks: int, milliseconds: int | None) -> bool:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with _cursor() as cursor:
        cursor.execute(_ADVANCE, [now, at.participant_id, at.answered])
        if not cursor.rowcount:
            return False
        cursor.execute(_STORE, [picks, now, milliseconds, at.trial_id])
    return True


def _finish(person: Participant) -> None:
    answers = person.trials.values_list("question", "order", "picks", "response_ms")
    by_hand = person.excluded_reason
    for name, value in flags.review(person.study, answers).items():
        setattr(person, name, value)
    person.excluded_reason = by_hand or person.excluded_reason
    person.finished = True
    person.finished_at = person.last_seen_at = now = timezone.now()
    person.duration_seconds = max(0, round((now - (person.consented_at or now)).total_seconds()))
    person.completion_code = recruiters.new_completion_code()
    if recruiters.credits_from_server(person.study):
        sona.owe_credit(person.study, recruiters.id_of(person))
