import hashlib
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from predictor.sense.errors import SenseError
from predictor.sense.nonces import candidates
from predictor.sense.nonces.candidates import Sources, find_candidates
from predictor.sense.words.lexicon import MOBY, WUGGY


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """The paper's two lists, in miniature, on a local server."""
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    )
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    texts = {"WUGGY": "blat\tblat\t1\ngrat\tgrat\t1\nblam\tblam\t1\n", "MOBY": "grams\n"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
        url = f"http://127.0.0.1:{server.server_port}/{name}"
        checksum = hashlib.sha256(text.encode()).hexdigest()
        local = replace(getattr(candidates, name), url=url, sha256=checksum)
        monkeypatch.setattr(candidates, name, local)
    yield tmp_path
    server.shutdown()
    server.server_close()


def test_the_paper_preset_downloads_its_lists_once(publisher):
    first = find_candidates(Sources(preset="paper"))
    (publisher / "WUGGY").unlink()
    assert find_candidates(Sources(preset="paper")).provenance == first.provenance
    assert first.rejected.to_dict("index") == {"gram": {"filter": "one edit", "evidence": "grams"}}
    assert first.provenance["lexicon"]["name"] == WUGGY.filename
    assert [source["name"] for source in first.provenance["real_words"]] == [MOBY.filename]


def test_a_changed_download_is_refused_with_the_way_round_it(publisher):
    (publisher / "MOBY").write_text("something else\n")
    with pytest.raises(SenseError, match=r"wrong checksum.*give that copy") as refusal:
        find_candidates(Sources(preset="paper"))
    assert refusal.value.options == ("real_words",)
