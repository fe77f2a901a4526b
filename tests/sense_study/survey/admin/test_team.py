import pytest
from django.contrib.auth.models import User

from tests.sense_study.survey.helpers import log

URL = "/admin/studies/trial/team/"
PASSWORD = "a long and odd phrase"


def roles(study):
    return dict(study.memberships.values_list("user__username", "role"))


def test_an_owner_adds_changes_and_removes(study, users, as_):
    for name, role in (("outsider", 2), ("editor", 1), ("viewer", 0)):
        as_("owner").post(URL, {"member": users[name].pk, "role": role})
    assert roles(study) == {"owner": 3, "outsider": 2, "editor": 1}
    assert log(study)[0] == ("owner", "changed team", "viewer: Removed")
    assert as_("viewer").get(URL).status_code == 404


@pytest.mark.parametrize("role", [0, 2])
def test_a_study_never_loses_its_last_owner(study, users, as_, role):
    step_down = {"member": users["owner"].pk, "role": role}
    assert "last owner" in as_("root").post(URL, step_down, follow=True).text
    as_("owner").post(URL, {"member": users["editor"].pk, "role": 3})
    User.objects.filter(username="editor").update(is_active=False)
    assert "last owner" in as_("owner").post(URL, step_down, follow=True).text
    User.objects.update(is_active=True)
    assert as_("owner").post(URL, step_down, follow=True).status_code == 200
    assert roles(study).get("owner", 0) == role


def test_a_new_researcher_can_sign_in_and_is_no_administrator(as_, client):
    form = {"username": "new", "password1": PASSWORD, "password2": PASSWORD}
    as_("root").post("/admin/researchers/new/", form)
    home = client.post("/admin/login/", {"username": "new", "password": PASSWORD}, follow=True)
    assert home.redirect_chain == [("/admin/", 302)]
    assert "Researchers" not in home.text


def test_only_administrators_manage_accounts(users, as_):
    client, form = as_("owner"), {"save": "rights", "is_active": "on", "is_superuser": "on"}
    for path in ("", "new/", f"{users['owner'].pk}/"):
        assert client.post(f"/admin/researchers/{path}", form).status_code == 403


def test_an_administrator_sets_a_password(users, as_):
    form = {"save": "password", "new_password1": PASSWORD, "new_password2": PASSWORD}
    as_("root").post(f"/admin/researchers/{users['editor'].pk}/", form)
    assert User.objects.get(username="editor").check_password(PASSWORD)


def test_anyone_but_a_last_owner_or_oneself_can_be_switched_off(study, users, as_):
    viewer = as_("viewer")
    for name in ("viewer", "owner", "root"):
        as_("root").post(f"/admin/researchers/{users[name].pk}/", {"save": "rights"})
    assert [user.username for user in User.objects.filter(is_active=False)] == ["viewer"]
    assert User.objects.get(username="root").is_superuser
    assert viewer.get(URL).url.startswith("/admin/login/")
