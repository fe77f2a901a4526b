"""What only a survey that is hosted in Qualtrics says."""

from predictor.sense.texts import Text

QSF = (
    Text(
        "qualtrics.heading",
        "This survey runs on Qualtrics",
        note="This and the next four end the consent form.",
    ),
    Text("qualtrics.applies", "Where anything above differs, this section applies."),
    Text(
        "qualtrics.stores",
        "Qualtrics stores your answers on its servers, and uses cookies, for instance so that "
        "you can carry on where you stopped. The survey is set to leave your IP address and "
        "location out of your response.",
    ),
    Text(
        "qualtrics.declining",
        "If you decline, Qualtrics keeps a record that you did, with the time and any id that a"
        " recruiting site gave you. If you stop part of the way through, it keeps the answers "
        "that you have given.",
    ),
    Text(
        "qualtrics.withdrawing",
        "The survey has no link for withdrawing. To have your record erased, contact the "
        "researcher named on this form.",
    ),
    Text(
        "qualtrics.unsent",
        "Your answers are not submitted yet. Go on to the next page to submit them.",
        note="Above the debrief.",
    ),
)
