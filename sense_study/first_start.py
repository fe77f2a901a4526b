"""The administrator and the demo study that the first start makes."""

from pathlib import Path

from django.contrib.auth.models import User
from django.utils.crypto import get_random_string
from filelock import FileLock

from predictor.sense.files.home import home
from predictor.sense.progress import Progress
from predictor.sense.selection.settings import DEFAULTS
from sense_study.survey.models import Study
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.lifecycle import open_demo

ADMIN = "admin"
DEMO = "demo"


def _password_file() -> Path:
    return home() / "first_password"


def prepare(progress: Progress) -> None:
    """The account comes last: while there is none, the first start is not over."""
    with FileLock(home() / "first_start.lock"):
        if User.objects.exists():
            return
        if not Study.objects.filter(slug__iexact=DEMO).exists():
            _make_demo(progress)
        password = get_random_string(16, "abcdefghjkmnpqrstuvwxyz23456789")
        _password_file().touch(mode=0o600)
        _password_file().write_text(password)
        User.objects.create_superuser(ADMIN, password=password)


def _make_demo(progress: Progress) -> None:
    from predictor.sense.pools.pool import load_pool
    from sense_study.survey.studies.designing import design_study

    title = "What do made-up words feel like?"
    study = design_study(DEMO, COMMAND_LINE, load_pool(), DEFAULTS, progress, title=title)
    open_demo(study, COMMAND_LINE)


def welcome(base_url: str) -> str:
    lines = ["", "sense-study is running. Press Ctrl+C to stop it.", ""]
    if Study.objects.filter(slug=DEMO, state=Study.State.OPEN).exists():
        lines.append(f"  Demo study:  {base_url}/s/{DEMO}/")
    lines += [f"  Admin:       {base_url}/admin/", f"  Sign in:     {_how_to_sign_in()}"]
    return "\n".join([*lines, f"  Data folder: {home()}", "", ""])


def _how_to_sign_in() -> str:
    admin = User.objects.filter(username=ADMIN).first()
    if admin and _password_file().exists():
        password = _password_file().read_text()
        if admin.check_password(password):
            return f"username {ADMIN}, password {password}"
        _password_file().unlink(missing_ok=True)
    return "with your account. To reset a password: sense-study changepassword USERNAME"
