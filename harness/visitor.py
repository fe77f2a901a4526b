"""A participant who knows only what the pages show."""

from random import Random

from django.test import Client

from harness.markup import (
    answer_to,
    beeps_in,
    choices_of,
    code_of,
    form_of,
    picks_of,
    question_of,
    sounds_of,
)


class Visitor:
    def __init__(self, path="/s/trial/", client=None, cookies=True):
        self.client, self.cookies = client or Client(), cookies
        self.chosen, self.said, self.rng = [], [], Random(0)
        self.get(path)

    def get(self, path):
        return self._arrive(self.client.get(path), path)

    def send(self, html=None, **fields):
        action, hidden = form_of(html or self.html)
        return self._arrive(self.client.post(action, hidden | fields), action)

    def agree(self, **fields):
        return self.send(consent="agree", **fields)

    def answer(self, words=None, **fields):
        """Plays the sounds, then ticks these words, or the first ones, or answers at random."""
        self.listen()
        if "checkbox" in self.html and not self.sounds and "<img" not in self.html:
            words = words or sorted(self.words)[: picks_of(self.html)]
        if words:
            given, said = [("choice", self.words[word]) for word in words], sorted(words)
        else:
            given, said = answer_to(self.html, self.rng)
        self.chosen.append(set(said))
        self.said.append(said)
        form = {name: [value for key, value in given if key == name] for name, _ in given}
        return self.send(**form, **fields)

    def listen(self):
        """Starts each player, as someone without JavaScript does. Gives the files."""
        replies = map(self.client.get, self.sounds)
        files = (self.client.get(r["Location"]) if "Location" in r else r for r in replies)
        return [file.getvalue() for file in files]

    def count_beeps(self, error=0):
        return self.send(beeps=beeps_in(*self.listen()) + error)

    def pass_sound_check(self):
        while self.task == "sound check":
            self.count_beeps()
        return self

    def finish(self, **fields):
        self.pass_sound_check()
        while self.task:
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
        self.task, self.sounds = question_of(self.html), sounds_of(self.html)
        return self
