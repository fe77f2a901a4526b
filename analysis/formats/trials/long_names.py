"""The long table's own columns, which no variable may be taken for."""

import re

from predictor.sense.files.tables import name_key
from predictor.sense.questions import TASKS

ABOUT_PERSON = [
    *("response_id", "simulated", "finished", "included", "excluded_reason", "beyond_quota"),
    *("flag_speeding", "flag_same_positions", "failed_checks", "duration_seconds"),
]
NOT_STORED = ["consent_version", "recruiter_id", "completion_code"]
ABOUT_ANSWER = ["design_row", "position", "trial", "response_ms"]
OWN = [*ABOUT_PERSON, *NOT_STORED, *ABOUT_ANSWER, *(task.column for task in TASKS.values())]
BACKGROUND = re.compile(r"background(\d+)")

_PREFIX = "item_"
_KEYS = {name_key(name) for name in OWN}


def column_for(variable: str) -> str:
    """
    >>> column_for("position"), column_for("item_position"), column_for("voicing")
    ('item_position', 'item_item_position', 'voicing')
    """
    key = name_key(re.sub(f"^({_PREFIX})*", "", variable))
    return _PREFIX + variable if key in _KEYS or BACKGROUND.fullmatch(key) else variable


def variable_in(column: str) -> str:
    """The inverse of `column_for`."""
    variable = column.removeprefix(_PREFIX)
    return variable if column_for(variable) == column else column
