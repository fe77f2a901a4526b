import pytest

from analysis.admin.data.forms import HintsForm
from predictor.admin.model_forms import TrainForm
from predictor.admin.wording import FIELDS, for_the_web


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Say which (--date-order dmy or mdy).", "Say which (see “Date order” in the form)."),
        ("It has only simulated people (--simulated).", "It has only simulated people."),
        (
            "Save it, then give it with --norms FILE or upload it in the admin.",
            "Save it, then upload it in the form.",
        ),
        ("Row 3 (of 9): '--' is no word.", "Row 3 (of 9): '--' is no word."),
    ],
)
def test_options_become_fields(message, shown):
    assert for_the_web(message) == shown


def test_each_named_field_exists():
    labels = {field.label for form in (TrainForm(), HintsForm()) for field in form}
    assert set(FIELDS.values()) <= labels
