"""A form that was opened before a colleague saved."""

import pytest
from django.contrib.auth.models import User

from sense_study.survey.models import Study
from sense_study.survey.studies import lifecycle
from sense_study.survey.studies.access import COMMAND_LINE
from tests.helpers import run
from tests.sense_study.survey.helpers import typed_in

SETTINGS, CONSENT, TEAM = (
    f"/admin/studies/trial/{tab}/" for tab in ("settings", "consent", "team")
)


def stored(*names):
    return Study.objects.values_list(*names).get()


def test_changes_to_different_settings_merge(new_study, as_):
    new_study(state="draft", debrief="Two\nlines", exclude_speeders=True)
    hers, his = as_("editor"), as_("owner")
    opened = typed_in(hers.get(SETTINGS))
    theirs = {"debrief": "Other\r\nlines", "exclude_speeders": "", "exclude_same_positions": "on"}
    his.post(SETTINGS, typed_in(his.get(SETTINGS)) | theirs)
    run("study", "set", "trial", "quota=300")
    assert hers.post(SETTINGS, opened | {"hold_minutes": 9}).status_code == 302
    assert stored("quota", "hold_minutes", *theirs) == (300, 9, "Other\r\nlines", False, True)
    assert Study.objects.get().audit_events.first().detail == "hold minutes to 9"


def test_a_clash_shows_both_values_and_a_second_save_decides(study, as_):
    hers = as_("editor")
    opened = typed_in(hers.get(SETTINGS))
    run(
        "study", "set", "trial", "quota=300", "completion_code=<b>", "credit_without_finishing=true"
    )
    clash = hers.post(SETTINGS, opened | {"completion_code": "MINE", "hold_minutes": 9})
    assert list(clash.context["form"].errors) == ["completion_code"]
    assert 'value="MINE"' in clash.text and '"quoted">&lt;b&gt;<' in clash.text
    assert stored("completion_code", "hold_minutes") == ("<b>", 30)
    run("study", "set", "trial", "quota=400")
    hers.post(SETTINGS, typed_in(clash))
    names = "completion_code", "hold_minutes", "quota", "credit_without_finishing"
    assert stored(*names) == ("MINE", 9, 400, True)


def test_the_same_change_twice_is_no_clash(study, as_):
    hers = as_("editor")
    changed = typed_in(hers.get(SETTINGS)) | {"quota": 50}
    assert [hers.post(SETTINGS, changed).status_code for _ in range(2)] == [302, 302]


def test_a_form_from_before_the_opening_saves_what_it_can_or_hands_back_her_text(new_study, as_):
    study, hers = new_study(state="draft", exclude_speeders=True), as_("editor")
    opened = typed_in(hers.get(SETTINGS))
    lifecycle.open_study(study, COMMAND_LINE)
    refused = hers.post(SETTINGS, opened | {"quota": 7, "instructions": "An hour's work"})
    assert "An hour&#x27;s work" in refused.text and stored("quota") == (None,)
    hers.post(SETTINGS, opened | {"quota": 7})
    assert stored("quota", "exclude_speeders") == (7, True)


def test_the_command_keeps_a_change_made_while_it_starts(study, monkeypatch):
    Study.objects.update(quota=300)
    monkeypatch.setattr("sense_study.survey.management.commands.study.study_named", lambda _: study)
    run("study", "set", "trial", "hold_minutes=9")
    assert stored("quota", "hold_minutes") == (300, 9)


@pytest.mark.parametrize("first_version", [False, True])
def test_consent_forms_merge_and_clash(draft, as_, first_version):
    hers, his = as_("editor"), as_("owner")
    if first_version:
        his.post(CONSENT, typed_in(his.get(CONSENT)))
    opened = typed_in(hers.get(CONSENT))
    his.post(CONSENT, opened | {"protocol_number": "P-2", "approval_expires": "2999-01-31"})
    hers.post(CONSENT, opened | {"text": "Her text"})
    saved = draft.consents.first()
    assert (saved.text, saved.protocol_number, saved.approval_expires.year) == (
        *("Her text", "P-2", 2999),
    )
    clash = his.post(CONSENT, opened | {"text": "His text"})
    assert "Her text" in clash.text and "His text</textarea>" in clash.text
    assert draft.consents.first() == saved
    his.post(CONSENT, typed_in(clash))
    assert draft.consents.values_list("text", "protocol_number").first() == ("His text", "P-2")


def test_an_old_page_does_not_let_someone_back_in(users, as_):
    root, url = as_("root"), f"/admin/researchers/{users['editor'].pk}/"
    opened = typed_in(root.get(url), "rights") | {"save": "rights"}
    User.objects.filter(username="editor").update(is_active=False)
    root.post(url, opened | {"is_superuser": "on"})
    assert User.objects.values_list("is_active", "is_superuser").get(username="editor") == (0, 1)


def test_an_old_page_does_not_undo_a_change_of_role(study, users, as_):
    owner, editor = as_("owner"), study.memberships.filter(user=users["editor"])
    row = next(form for member, form in owner.get(TEAM).context["members"] if member.role == 2)
    opened = {"member": users["editor"].pk, "seen": row["seen"].value()}
    editor.delete()
    owner.post(TEAM, opened | {"role": 2})
    clash = owner.post(TEAM, opened | {"role": 3}, follow=True).text
    assert "to “removed” after" in clash and "your choice, “owner”" in clash
    assert not editor.exists()
