"""What is said around every page, and before someone agrees."""

from predictor.sense.texts import Text

FRAME = (
    Text("page.consent_form", "Your consent form"),
    Text("page.withdraw", "Withdraw from the study"),
    Text("page.back", "Back to the study"),
    Text("page.try_again", "Try again"),
    Text("page.contact", "Questions about the study: {contact}"),
)
CONSENT = (
    Text("consent.title", "Consent", note="In the browser’s tab."),
    Text("consent.heading", "Would you like to take part?"),
    Text("consent.lead", "Please read this before you decide."),
    Text(
        "consent.changed",
        "The form changed while you were reading it. Please read this version before you decide.",
    ),
    Text("form.researcher", "Questions about the study"),
    Text("form.ethics", "Questions about your rights"),
    Text("form.protocol", "Protocol"),
    Text("form.approved", "{protocol}, approved until {date}"),
    Text("form.version", "Form version"),
    Text("consent.agree", "I am {age} or older and I agree to take part"),
    Text("consent.decline", "I do not agree"),
    Text("consent.copy", "If you agree, you can download a copy of this form from any page."),
    Text(
        "consent.cookie",
        "This browser then keeps one cookie for {days} days, "
        "so that you can withdraw if you come back.",
        note="It is always 30 days.",
    ),
)
COMING_BACK = (
    Text(
        "earlier.begun",
        "Someone began this study in this browser and has not finished. "
        "If that was you, [carry on where you stopped].",
    ),
    Text(
        "earlier.finished",
        "Someone has already finished this study in this browser. "
        "If that was you, thank you: please do not take part again.",
    ),
    Text("who.heading", "Was that you?"),
    Text(
        "who.lead", "Someone has already agreed to take part in this browser, and has not finished."
    ),
    Text(
        "who.record",
        "If that was you, we have a record of your agreement and any answers. "
        "You can withdraw to erase your answers.",
    ),
    Text("who.withdraw", "Yes, and I want to withdraw"),
    Text("who.decline", "No, and I am not taking part"),
    Text("who.carry_on", "Yes, carry on where I stopped"),
    Text("who.someone_else", "No, I am someone else"),
)
TRYING = (
    Text(
        "preview.banner",
        "[Preview.] Nothing you do here is counted or credited.",
        note="The words in brackets are bold.",
    ),
    Text("preview.copy", "This is a preview."),
    Text("preview.no_form", "This study has no consent form yet. It cannot open without one."),
    Text("preview.missing_file", "(missing file)"),
    Text("preview.code", "PREVIEW", note="In place of the completion code."),
    Text("packet.code", "(their code)", note="In the packet for the ethics board."),
    Text("packet.form", "(The form, as on the first screen.)", note="In the packet."),
    Text("demo.copy", "This is a demo, not a real study."),
    Text(
        "demo.banner", "[This is a demo,] not a real study.", note="The words in brackets are bold."
    ),
)
