"""A page that has nothing to show says why, and where to go."""

import pytest
from django import forms

from harness.studies import make_study
from predictor.sense.pools.store import POOLS
from sense_study.survey.studies.consent import current_fields
from sense_study.survey.studies.merging import SEEN, merge

pytestmark = pytest.mark.django_db


def test_a_deleted_pool_says_so(admin_client, own_home, stored_pool):
    POOLS.delete(stored_pool.name)
    response = admin_client.get(f"/admin/pools/{stored_pool.name}/")
    assert response.status_code == 404 and "was deleted." in response.text
    assert "Study matches" not in admin_client.get("/admin/studies/none/").text


def test_a_link_that_names_nobody_leads_to_the_start(client):
    assert 'href="/s/trial/"' in client.get("/s/trial/p/removed/").text


def test_the_consent_template_stays_true_if_sona_is_chosen_later():
    study = make_study()
    study.consents.all().delete()
    assert "a code from SONA is kept" in current_fields(study)["text"]


def test_a_clash_in_a_long_text_shows_only_what_differs():
    class Text(forms.Form):
        text = forms.CharField()

    merge(opened := Text(initial={"text": "One\nTwo\nThree"}))
    sent = {"text": "One\nTwo\nThree\nMine", SEEN: opened[SEEN].value()}
    merge(form := Text(sent, initial={"text": "One\nTheirs\nThree"}))
    assert form.errors["text"][0].endswith('paragraphs: <span class="quoted">Theirs</span>')
