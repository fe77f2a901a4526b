"""A participant who knows only what the pages show."""

from django.test import Client

from harness.markup import choices_of, code_of, form_of


class Visitor:
    def __init__(self, path="/s/trial/", client=None, cookies=True):
        self.client, self.cookies = client or Client(), cookies
        self.chosen = []
        self.get(path)

    def get(self, path):
        return self._arrive(self.client.get(path), path)

    def send(self, html=None, **fields):
        action, hidden = form_of(html or self.html)
        return self._arrive(self.client.post(action, hidden | fields), action)

    def agree(self, **fields):
        return self.send(consent="agree", **fields)

    def answer(self, words=None, **fields):
        words = words or sorted(self.words)[:3]
        self.chosen.append(set(words))
        return self.send(choice=[self.words[word] for word in words], **fields)

    def finish(self, **fields):
        while self.words:
            self.answer(**fields)
        return self

    def withdraw(self):
        return self.get(f"{self.path}withdraw/").send(withdraw="erase")

    def _arrive(self, response, path):
        if not self.cookies:
            self.client.cookies.clear()
        if response.status_code in (301, 302, 303):
            return self.get(response["Location"])
        self.response, self.path, self.html = response, path, response.content.decode()
        self.words, self.code = choices_of(self.html), code_of(self.html)
        return self
