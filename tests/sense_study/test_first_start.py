import re


def test_the_first_start_opens_a_demo_that_can_be_taken_and_analysed(live, browser, tmp_path):
    live.env["HF_HUB_OFFLINE"], live.env["HF_HOME"] = "1", str(tmp_path / "no-encoders")
    server = live.serve()
    welcome = server.log.read_text()
    page = browser.new_page(viewport={"width": 390, "height": 844})
    page.goto(re.search(r"Demo study: +(\S+)", welcome)[1])
    assert "demo" in page.inner_text("body").lower()
    page.click("[name=consent][value=agree]")
    for _ in range(22):
        boxes = page.locator("[name=choice]")
        for place in range(3):
            boxes.nth(place).check()
        with page.expect_navigation():
            page.get_by_role("button", name=re.compile("Next|Finish")).click()
    assert page.inner_text("#completion-code")

    page.goto(re.search(r"Admin: +(\S+)", welcome)[1])
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", live.password)
    page.get_by_role("button", name=re.compile("(Sign|Log) in")).click()
    page.wait_for_url(f"{live.url}/admin/")

    live.command("analyze", "demo", "--out", tmp_path / "report")
    rows = (tmp_path / "report/selection_rates.csv").read_text().splitlines()[1:]
    shown, chosen = (sum(int(row.split(",")[column]) for row in rows) for column in (3, 4))
    assert (len(rows), shown, chosen) == (308, 22 * 7, 22 * 3)

    live.kill(server)
    again = live.serve("--no-worker")
    assert re.findall("Sign in:.*", again.log.read_text()) == re.findall("Sign in:.*", welcome)
