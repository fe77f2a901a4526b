from django.urls import include, path

from sense_study.survey.admin import (
    consent,
    credits,
    dashboard,
    home,
    language,
    participants,
    person,
    researchers,
    settings,
    team,
)

in_a_study = [
    path("", dashboard.dashboard, name="dashboard"),
    path("state/", dashboard.move, name="move"),
    path("copy/", dashboard.copy, name="copy"),
    path("delete/", dashboard.delete, name="delete"),
    path("settings/", settings.edit, name="settings"),
    path("language/", language.tab, name="language"),
    path("language/texts.csv", language.download, name="texts"),
    path("consent/", consent.edit, name="consent"),
    path("consent/<int:number>/", consent.version, name="consent_version"),
    path("packet/", consent.packet, name="packet"),
    path("participants/", participants.people, name="participants"),
    path("participants/<int:pk>/", person.person, name="participant"),
    path("participants/<int:pk>/erase/", person.erase, name="erase"),
    path("participants/erase-ids/", participants.erase_ids, name="erase_ids"),
    path("participants/find/", participants.find, name="find"),
    path("participants/unanswered/", participants.remove_unanswered, name="remove_unanswered"),
    path("participants/credits/<int:pk>/", credits.dismiss, name="dismiss_credit"),
    path("participants/credits/", credits.retry, name="retry_credits"),
    path("team/", team.team, name="team"),
    path("audit/", team.audit_log, name="audit"),
]

app_name = "study"
urlpatterns = [
    path("", home.home),  # at the address of admin:index, in its place
    path("studies/", home.study_list, name="list"),
    path("studies/<slug:slug>/", include(in_a_study)),
    path("researchers/", researchers.accounts, name="researchers"),
    path("researchers/new/", researchers.new_account, name="researcher_new"),
    path("researchers/<int:pk>/", researchers.account, name="researcher"),
]
