"""What is said of a person's rights: their copy of the consent, and withdrawing."""

from predictor.sense.texts import Text

COPY = (
    Text(
        "copy.agreed",
        "You confirmed that you are {age} or older and agreed to version {version} of this form "
        "on {date}, {time}.",
    ),
    Text("copy.reference", "Your reference is {reference}."),
    Text("copy.download", "Download a copy"),
    Text("copy.file_name", "consent", note="The start of the downloaded file’s name."),
    Text("copy.withdraw", "To withdraw later and erase your answers, use this private link:"),
    Text("copy.ethics", "Questions about your rights: {contact}"),
    Text("copy.protocol", "Protocol: {protocol}"),
)
WITHDRAWING = (
    Text("withdraw.title", "Withdraw", note="In the browser’s tab."),
    Text("withdraw.heading", "Withdraw from the study?"),
    Text(
        "withdraw.lead",
        "This erases all of your answers, and cannot be undone. You need not give a reason.",
    ),
    Text(
        "withdraw.declined",
        "You had already agreed to take part, so we have a record of that and of any answers. "
        "They stay unless you withdraw.",
    ),
    Text(
        "withdraw.copy_code",
        "Withdrawing also removes the last page. If you still need its code, copy that first.",
    ),
    Text("withdraw.erase", "Withdraw and erase my answers"),
    Text("withdraw.keep", "Keep my answers"),
    Text("withdraw.close", "You can stop at any time by closing this page."),
    Text(
        "unproven.why",
        "You came back with your participant ID alone, which someone else could know or guess. "
        "This browser has no record that you agreed in it, so we cannot show your private link "
        "or erase your answers here.",
    ),
    Text(
        "unproven.link",
        "To withdraw, use the private link in your copy of the consent form. "
        "If you began in another browser, you can also try the study's link there.",
    ),
    Text(
        "unproven.ask",
        "Or send your participant ID to the researchers, and they will erase your answers: "
        "{contact}",
    ),
)
