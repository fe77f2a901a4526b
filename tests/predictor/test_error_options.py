"""An error carries options, and each interface names them in its own way."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, get_commands, load_command_class
from django.forms.utils import pretty_name

from analysis.admin.explore.phonesthemes import SearchForm
from analysis.work.uploads import HintsForm
from predictor.admin.model_forms import TrainForm
from predictor.admin.pool_forms import PoolForm
from predictor.cli.arguments import flag
from predictor.jobs import enqueue
from predictor.sense.errors import SenseError
from predictor.sense.norms import LANCASTER, load_norms
from predictor.sense.words.lexicon import MOBY, WUGGY
from predictor.work.models import train_model
from tests.helpers import run

NO_SCALE = b"word,size\na,2\nb,3\n"
ADVICE = "leave out what is not a rating."
OF_NORMS = [LANCASTER.option, "columns"]


@pytest.fixture
def norms(tmp_path):
    (path := tmp_path / "norms.csv").write_bytes(NO_SCALE)
    return path


def test_a_notebook_gets_the_message_alone(norms):
    with pytest.raises(SenseError) as refusal:
        load_norms(norms)
    assert str(refusal.value).endswith(ADVICE)
    assert "--" not in str(refusal.value)


def test_a_command_names_its_flags(norms):
    with pytest.raises(CommandError) as refusal:
        run("train", "paper", "--norms", norms)
    assert str(refusal.value).endswith(f"{ADVICE} See --scale and --columns.")


def test_a_jobs_page_names_the_forms_fields(admin_client, run_jobs):
    sent = {"name": "a", "recipe": "paper", "norms": SimpleUploadedFile("norms.csv", NO_SCALE)}
    uploads, params = {"norms": sent.pop("norms")}, sent | {"layout": {}, "compared": 0}
    url = enqueue(train_model, "Train", params, uploads=uploads).get_absolute_url()
    run_jobs()
    page = admin_client.get(url).text
    assert f"{ADVICE} See “Scale” and “Columns” in the form." in page
    assert "--scale" not in page


def test_a_message_without_options_is_left_alone():
    message = "Row 3 (of 9): '--' is no word."
    assert SenseError(message).told(flag) == message


@pytest.mark.parametrize(
    ("command", "form", "options"),
    [
        ("train", TrainForm, OF_NORMS),
        ("phonesthemes", SearchForm, OF_NORMS),
        ("pool", PoolForm, [WUGGY.option, MOBY.option]),
        ("import_study", HintsForm, ["date_order", "consent_answer"]),
    ],
)
def test_each_option_is_a_flag_and_starts_a_label(command, form, options):
    usage = load_command_class(get_commands()[command], command).create_parser("", command)
    for option in options:
        assert f"[{flag(option)} " in usage.format_usage()
        assert any(field.label.startswith(pretty_name(option)) for field in form()), option
