"""The Sounds and pictures tab in Chromium, on a phone, with a worker and the real voice."""

from axe_playwright_python.sync_playwright import Axe

from harness.media import shapes_files, sound, write_files

STUDY = """
from harness.media import shapes_design
from harness.studies import make_study
make_study("shapes", shapes_design(), state="draft")
"""
PLAYED = "a => a.play().then(() => new Promise(end => a.onended = () => end(a.duration)))"


def test_she_uploads_speaks_corrects_and_listens(browser, live, tmp_path, encoders):
    live.skip_demo()
    live.python(STUDY)
    live.serve()
    page = browser.new_context(viewport={"width": 375, "height": 700}, bypass_csp=True).new_page()
    page.set_default_timeout(90_000)

    def check(text):
        page.get_by_text(text).first.wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") == 375, page.url
        violations = Axe().run(page).response["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == [], page.url

    def press(name, role="button"):
        page.get_by_role(role, name=name, exact=True).click()

    page.goto(f"{live.url}/admin/studies/shapes/media/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(live.password)
    press("Sign in")
    check("4 items lack their files")
    files = {f"sub/{name}": file for name, file in shapes_files().items() if name != "bouba.wav"}
    write_files(tmp_path / "own", files | {".DS_Store": b"x"})
    page.get_by_label("Or a whole folder").set_input_files(tmp_path / "own")
    press("Upload")
    press("See the items", "link")
    press("Speak the words")
    check("/bˈaʊbə/")
    page.get_by_label("Say bouba as").fill("BOO-buh")
    press("Speak the corrected words")
    check("/bˈuːbə/")
    assert 0.4 < page.get_by_label("bouba", exact=True).evaluate(PLAYED) < 1.5

    press("kiki", "link")
    check("Use your own file")
    own = write_files(tmp_path, {"take.mp3": sound(seconds=0.75, format="MP3")})
    page.get_by_label("A recording or a picture").set_input_files(own / "take.mp3")
    press("Upload")
    check("Stored: kiki.wav.")
    assert page.get_by_label("kiki", exact=True).evaluate(PLAYED) == 0.75
    assert (
        page.get_by_alt_text("The picture of spiky").evaluate(
            "i => i.decode().then(() => i.naturalHeight)"
        )
        == 50
    )
