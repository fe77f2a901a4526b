import pytest

from predictor.sense.errors import SenseError
from sense_study import environment


@pytest.mark.parametrize(
    ("name", "read", "values"),
    [
        (
            "SENSE_BASE_URL",
            environment.base_url,
            ["example.org", "localhost:8000", "https://example.org/lab", "http://[x", "http://a:b"],
        ),
        (
            "DATABASE_URL",
            environment.database,
            ["lab", "mysql://a/b", "postgresql://me:secret/x@host/lab", "sqlite://"],
        ),
        ("REDIS_URL", environment.redis_url, ["localhost:6379", "redis://:secret@host:port"]),
    ],
)
def test_a_bad_address_is_named_but_not_repeated(monkeypatch, name, read, values):
    for value in values:
        monkeypatch.setenv(name, value)
        with pytest.raises(SenseError, match=f"^{name} .*should look like") as failure:
            read()
        assert "secret" not in str(failure.value)


def test_the_base_url_is_written_as_a_browser_writes_it(monkeypatch):
    monkeypatch.setenv("SENSE_BASE_URL", " HTTPS://Words.Example.org/ ")
    assert environment.base_url() == "https://words.example.org"
