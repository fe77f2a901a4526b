"""A local stand-in for SONA's server-side completion link, with the ways in which it can fail."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

TOKEN = "SECRET"
REPLY = """<WebstudyCreditResponse xmlns="http://tempuri.org/"><WebstudyCreditResult
 xmlns:a="http://schemas.datacontract.org/2004/07/emsdotnet.sonasystems"
 xmlns:i="http://www.w3.org/2001/XMLSchema-instance">{}</WebstudyCreditResult>
</WebstudyCreditResponse>"""
GRANTED = '<a:Errors i:nil="true"/><a:Result><a:credit_status>G</a:credit_status></a:Result>'
REFUSED = '<a:Errors><string>{}</string></a:Errors><a:Result i:nil="true"/>'


class Handler(BaseHTTPRequestHandler):
    """Each public method is a `mood`. SONA does not publish its refusals, so these are made up."""

    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        assert (query["experiment_id"], query["credit_token"]) == ("7", TOKEN)
        self.code = query["survey_code"]
        self.server.asked.append(self.code)
        with suppress(OSError):
            getattr(self, self.server.mood)()

    def grant(self):
        again = self.code in self.server.credited
        self.server.credited.add(self.code)
        repeat = REFUSED.format("The participant already has credit.")
        self._send(REPLY.format(repeat if again else GRANTED))

    def refuse(self):
        self._send(REPLY.format(REFUSED.format(f"No code {self.code} for {TOKEN}.")))

    def fail(self):
        self._send("", 500)

    def sign_in(self):
        self._send("<html><p>Sign in</p></html>")

    def rubbish(self):
        self._send("\0\xff<" * 100_000)

    def hang(self):
        self.server.wake.wait()

    def grant_when_woken(self):
        self.server.wake.wait()
        self.grant()

    def grant_and_hang_up(self):
        self.server.credited.add(self.code)

    def drip_headers(self):
        self.wfile.write(b"HTTP/1.0 200 OK\r\nServer: ")
        self._drip()

    def drip_body(self):
        self._send("")
        self._drip()

    def _drip(self):
        while not self.server.wake.wait(0.05):
            self.wfile.write(b" ")

    def _send(self, body, status=200):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode("latin-1"))

    def log_message(self, *args):
        pass


@contextmanager
def stand_in():
    """Paste its `link`, set its `mood`, and read the codes that were `asked` and `credited`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.mood, server.asked, server.credited = "grant", [], set()
        server.wake = threading.Event()
        server.link = (
            f"http://127.0.0.1:{server.server_port}/services/SonaAPI.svc/WebstudyCredit"
            f"?experiment_id=7&credit_token={TOKEN}&survey_code=XXXX"
        )
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.wake.set()
            server.shutdown()
