from axe_playwright_python.sync_playwright import Axe


def test_from_the_home_page_to_a_preview_on_a_phone(live, browser):
    live.skip_demo()
    live.serve()
    page = browser.new_context(viewport={"width": 375, "height": 700}, bypass_csp=True).new_page()

    def check():
        assert page.evaluate("document.documentElement.scrollWidth") == 375, page.url
        violations = Axe().run(page).response["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == [], page.url

    page.goto(f"{live.url}/admin/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(live.password)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Compose a study").click()
    words = "\n".join(f"{start}{end}" for start in "bdg" for end in ("a", "ee", "oo", "ay"))
    page.get_by_label("Items", exact=True).fill(words)
    page.get_by_text("12 items: ba, bee").wait_for()
    page.get_by_label("Best-worst").check()
    assert not page.get_by_label("Lowest point").is_visible()
    assert not page.locator("[name=dimension_1]").is_visible()
    page.fill("[name=dimension_0]", "size")
    assert page.locator("[name=dimension_1]").is_visible()
    page.get_by_label("People", exact=True).fill("20")
    page.get_by_text("20 people give each of the 12 items 60 judgements").wait_for()
    page.get_by_label("Short name").fill("sizes")
    check()

    page.get_by_role("button", name="Make the draft").click()
    page.get_by_text("needs a question").wait_for()
    page.fill("[name=prompt_0]", "Which is biggest?")
    page.get_by_label("People", exact=True).fill("10")
    page.get_by_text("10 people give each of the 12 items 30 judgements").wait_for()
    page.get_by_role("button", name="Make the draft").click()
    page.get_by_role("link", name="Edit the prompts").click(timeout=120_000)
    page.get_by_label("Labels").fill("Biggest | Smallest")
    check()
    page.get_by_role("button", name="Save the prompts").click()
    page.get_by_text("(Biggest | Smallest)").wait_for()
    check()
    page.get_by_role("link", name="Preview the study").click()
    page.wait_for_url("**/s/sizes/**")
    page.get_by_role("button", name="I agree").click()
    page.get_by_role("heading", name="Which is biggest?").wait_for()
