"""Settings, all from the environment. With none set: SQLite, loopback, debug off."""

import sqlite3
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from predictor.sense import limits
from predictor.sense.files.home import home
from sense_study import environment
from sense_study.secret import secret_key

env = environ.Env()

SENSE_HOME = home()
SENSE_BASE_URL = environment.base_url()
REDIS_URL = environment.redis_url()

SECRET_KEY = secret_key(SENSE_HOME)
DEBUG = False

_base = urlsplit(SENSE_BASE_URL)
ALLOWED_HOSTS = [_base.hostname, "localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += env.list("SENSE_ALLOWED_HOSTS", default=[])
CSRF_TRUSTED_ORIGINS = [f"{_base.scheme}://{_base.netloc}"]
if _base.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^health/?$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "sense_study",
    "analysis",
    "sense_study.survey",
    "predictor",
    "sense_study.admin_config.SenseAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "axes",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "sense_study.survey.pages.shortcut.question_shortcut",
    "predictor.media.serving.serve_media",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "sense_study.middleware.limit_request_size",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

CELERY_APP = "sense_study.celery.app"
ROOT_URLCONF = "sense_study.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
# There is no LocaleMiddleware: a study sets its pages' language, and the admin stays in English.
LOCALE_PATHS = [Path(__file__).parent / "catalogues" / name for name in ("pages", "drafts")]

_sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": SENSE_HOME / "sense.sqlite3"}
DATABASES: dict[str, Any] = {"default": environment.database() or _sqlite}
DATABASES["default"]["CONN_MAX_AGE"] = None
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Before 3.51.3, WAL has a rare corruption bug.
    _journal = "WAL" if sqlite3.sqlite_version_info >= (3, 51, 3) else "TRUNCATE"
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": f"PRAGMA journal_mode={_journal}; PRAGMA synchronous=FULL;"
        "PRAGMA secure_delete=ON",
    }

# A wheel carries these folders inside the package; a checkout has them at its top.
_package = Path(__file__).parent
_assets = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True

DATA_UPLOAD_MAX_MEMORY_SIZE = limits.MAX_REQUEST_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = limits.MAX_FILES_AT_ONCE + 10  # and a form's other files

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "style-src": ["'self'", "'unsafe-inline'"],
        "base-uri": ["'none'"],
    }
}

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_LOCKOUT_PARAMETERS = ["username"]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "sense_study.sign_in.counted_as"
AXES_CLIENT_IP_CALLABLE = "sense_study.sign_in.no_address"
AXES_LOCKOUT_TEMPLATE = "admin/locked_out.html"
# It asks for counting by address, but a count by name cannot be dodged by changing address.
SILENCED_SYSTEM_CHECKS = ["axes.W006"]
LOGIN_URL = LOGOUT_REDIRECT_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"private": {"()": "sense_study.survey.pages.logs.HidePrivateLinks"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "private"}
    },
    "root": {"handlers": ["stderr"]},
}
