"""What tests of every part share."""

import io
import os
from collections import namedtuple

import pytest
from django.core.management import call_command

Printed = namedtuple("Printed", "out err")


def run(*args):
    """Run a command in this process, with its arguments as they would be typed."""
    out, err = io.StringIO(), io.StringIO()
    call_command(*map(str, args), stdout=out, stderr=err)
    return Printed(out.getvalue(), err.getvalue())


def needs(value, reason):
    if not value:
        pytest.skip(reason)
    return value


def postgres_server():
    return needs(os.environ.get("SENSE_TEST_POSTGRES_URL"), "SENSE_TEST_POSTGRES_URL is not set")
