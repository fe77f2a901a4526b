"""What is said to those who came from a recruiting site."""

from predictor.sense.texts import Text

PANELS = (
    Text("panel.id", "Your {site} ID"),
    Text("panel.id_hint", "Your link did not bring it, and we need it to pay you."),
    Text(
        "panel.no_id",
        "We need your ID before you can begin. Please enter it at the end of this page.",
    ),
    Text("panel.begun", "Have you already begun?"),
    Text("panel.unknown_id", "Nobody has begun this study with that ID. Please check it."),
    Text("panel.resume", "Go back to where I stopped"),
    Text("panel.not_begun", "If you have not begun"),
    Text("panel.button", "Return to {site}"),
    Text(
        "panel.by_button",
        "Press the button to tell {site} that you have finished. "
        "If it does not work, message the researchers through {site}.",
    ),
    Text("panel.by_code", "Enter this code on {site} to show that you have finished."),
    Text(
        "panel.by_either",
        "Press the button to tell {site} that you have finished. "
        "If it does not work, enter this code on {site}.",
    ),
    Text("panel.send_code", "To be paid, send this code to the researchers."),
    Text(
        "panel.tell_first",
        "Withdrawing also removes the last page. "
        "If you have not yet told {site} that you have finished, do that first.",
    ),
)
PROLIFIC = (
    Text("prolific.refused", "Please go back to Prolific and return your submission."),
    Text(
        "prolific.withdrawn", "If you had not finished, please return your submission on Prolific."
    ),
)
CONNECT = (
    Text("connect.refused", "Please go back to CloudResearch Connect and return the project."),
    Text(
        "connect.withdrawn",
        "If you had not finished, please return the project on CloudResearch Connect.",
    ),
)
SONA = (
    Text(
        "sona.no_code",
        "Your link has no SONA code, so we cannot give you credit. "
        "Please go back to SONA and start the study from there.",
    ),
    Text(
        "sona.refused",
        "No credit has been sent to SONA. "
        "Please cancel your sign-up there, or ask the researchers what to do.",
    ),
    Text(
        "sona.finished_no_code",
        "Your link had no SONA code, so no credit has been sent to SONA. "
        "To ask for it, give the researchers this code.",
    ),
    Text(
        "sona.withdrawn",
        "If you had not finished, please cancel your sign-up on SONA, "
        "or ask the researchers what to do.",
    ),
    Text("sona.button", "Get my SONA credit"),
    Text(
        "sona.press",
        "You get your SONA credit only when you press this button. "
        "If it does not work, give the researchers this code.",
    ),
    Text(
        "sona.press_anyway",
        "You can still have your SONA credit. You get it only when you press this button.",
    ),
    Text(
        "sona.press_first",
        "Withdrawing also removes the last page. "
        "If you have not yet used it to get your SONA credit, do that first.",
    ),
    Text("sona.open_again", "If you do not have your credit yet, open the study from SONA again."),
    Text(
        "sona.failed_checks",
        "You missed too many attention checks, so this page does not give you SONA credit. "
        "To ask about that, give the researchers this code.",
    ),
    Text(
        "sona.sending",
        "We are sending your credit to SONA. "
        "If it does not appear, give the researchers this code.",
    ),
    Text(
        "sona.sending_anyway",
        "You still get your SONA credit. If it does not appear, tell the researchers.",
    ),
    Text("sona.no_cost", "Withdrawing does not cost you any SONA credit."),
    Text(
        "keep.sona_code",
        "We keep your SONA code only until your credit is granted, "
        "or the researchers dismiss the request.",
    ),
    Text(
        "keep.sona_code_waiting",
        "If your SONA credit is still waiting, we keep your SONA code only until it is granted, "
        "or the researchers dismiss the request.",
    ),
    Text(
        "keep.sona_scrambled",
        "Once it is granted, we keep only a scrambled form of the code, "
        "so that it is not granted twice.",
    ),
)
