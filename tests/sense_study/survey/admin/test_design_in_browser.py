from predictor.sense.selection.size import Size


def test_the_forms_size_follows_its_fields_in_a_browser(live, browser):
    live.python(
        "from django.contrib.auth.models import User\n"
        "User.objects.create_superuser('ada', password='long enough')"
    )
    live.serve()
    page = browser.new_page()
    page.goto(f"{live.url}/admin/design/")
    page.fill("[name=username]", "ada")
    page.fill("[name=password]", "long enough")
    page.keyboard.press("Enter")
    page.get_by_text("With 300 people").wait_for()
    page.fill("[name=people]", "40")
    page.get_by_text(Size(40, 11, 4, 2, 3, 4).fitted().told()).wait_for()
    page.fill("[name=questions]", "1")
    page.get_by_text("can answer 1 to 1").wait_for()
