"""What is said when a visit ends, well or badly."""

from predictor.sense.texts import Text

FINISHED = (
    Text("finished.title", "Finished", note="In the browser’s tab."),
    Text("ending.done.heading", "All done"),
    Text("ending.done.lead", "Your answers are saved."),
    Text("ending.code", "Your completion code"),
    Text("ending.continue", "Continue"),
    Text("finished.about", "About this study"),
    Text("finished.change_mind", "If you change your mind"),
    Text(
        "finished.keep_link",
        "Keep this private link. With it, you can withdraw later and erase your answers. "
        "It is also in [your copy of the consent form].",
    ),
    Text("finished.shared", "On a shared computer, close this window when you leave."),
)
LEFT = (
    Text("ending.declined.heading", "Thank you for considering it"),
    Text("ending.declined.lead", "You are not taking part."),
    Text("ending.erased.heading", "You have withdrawn"),
    Text("ending.erased.lead", "Your answers have been erased. Thank you for your time."),
    Text("ending.withdrawn.heading", "You have withdrawn from this study"),
    Text("ending.withdrawn.lead", "Your answers were erased. The study can be started only once."),
    Text("keep.heading", "What we keep"),
    Text("keep.no_record", "We keep no record of you."),
    Text("keep.nothing", "Declining stores nothing about you."),
    Text(
        "keep.earlier",
        "If you agreed earlier, that record stays until you withdraw. "
        "Every page of the study has a link for that.",
    ),
    Text(
        "keep.withdrawal", "We keep the record that someone agreed to take part and then withdrew."
    ),
    Text("keep.finished", "That record shows that you finished, and holds any completion code."),
    Text(
        "keep.scrambled_id",
        "Apart from it, we keep a scrambled form of your participant ID, "
        "so that it cannot be used again.",
    ),
    Text(
        "keep.backups",
        "Earlier backups, and files that the researchers have already downloaded, "
        "may hold your answers until the researchers delete them.",
    ),
)
REFUSED = (
    Text("ending.paused.heading", "This study is paused"),
    Text("ending.paused.lead", "It is not taking new people just now."),
    Text("ending.closed.heading", "This study has closed"),
    Text("ending.closed.lead", "It is no longer collecting answers. Thank you."),
    Text("ending.too_late.heading", "This study has closed"),
    Text(
        "ending.too_late.lead",
        "It closed while you were away, and takes no more answers. "
        "We keep those that you gave earlier, unless you withdraw.",
    ),
    Text("ending.expired.heading", "This study is not taking new people"),
    Text(
        "ending.expired.lead",
        "Its ethics approval has run out. It may open again once that is renewed.",
    ),
    Text("ending.full.heading", "This study is full"),
    Text("ending.full.lead", "It has all the people it needs. Thank you for your interest."),
    Text("ending.held.heading", "Every place is taken for now"),
    Text(
        "ending.held.lead",
        "A place opens whenever someone leaves without finishing, so please try again later.",
    ),
    Text("ending.draft.heading", "There is no open study here"),
    Text(
        "ending.draft.lead",
        "Check that you have the whole link. If you do, the study has not opened yet.",
    ),
    Text(
        "ending.give_up",
        "If a recruiting site sent you here, please go back to it and give up your place, "
        "or tell the researchers through it.",
    ),
)
ERRORS = (
    Text("ending.unknown.heading", "This link is not one of ours"),
    Text(
        "ending.unknown.lead",
        "Check that you have the whole link. If you agreed a while ago and answered nothing, "
        "you can start again from the study's own link.",
    ),
    Text("ending.to_start", "Go to the start of the study"),
    Text("retry.title", "Please try again", note="In the browser’s tab."),
    Text("retry.heading", "That did not go through"),
    Text(
        "retry.lead",
        "The fault is ours. Your earlier answers are safe. Please wait a moment, then try again.",
    ),
    Text("error.missing.heading", "There is no such page"),
    Text(
        "error.missing.lead",
        "Check that the whole address was copied. "
        "If someone sent you this link, ask them for it again.",
    ),
    Text("error.unreadable.heading", "That request could not be read"),
    Text(
        "error.unreadable.lead",
        "Nothing was changed. Please go back, load the page again and try once more.",
    ),
    Text("error.cut_off.heading", "Only part of that arrived"),
    Text("error.cut_off.lead", "That was not saved. Reload the page to send it again."),
    Text("error.ours.heading", "Something went wrong on our side"),
    Text(
        "error.ours.lead",
        "What was saved before is safe. Reload the page to try again. "
        "If it keeps happening, tell the researchers.",
    ),
)
