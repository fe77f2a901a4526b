"""What is said while someone answers. Each task has its own texts too."""

from predictor.sense.texts import Counted, Text

_UNSEEN = "For screen readers."

QUESTION = (
    Text("question.progress", "Question {number} of {pages}"),
    Text("question.instructions", "Instructions"),
    Text("question.next", "Next"),
    Text("question.chosen", "Chosen", note="Beside the button, once the answer is whole."),
    Text(
        "question.changes",
        "[The question changes here.] Please read it before you answer.",
        note="The words in brackets are bold.",
    ),
    Text("question.offline", "You seem to be offline. Reconnect, then press {button} again."),
    Text(
        "question.kept",
        "You had already answered that page, perhaps in another tab. "
        "We kept your first answer, and did not save the one that you have just sent.",
    ),
)
BACKGROUND = (
    Text("background.title", "About you", note="In the browser’s tab."),
    Text("background.heading", "Last, a little about you"),
    Text("background.lead", "Leave out anything that you would rather not answer."),
    Text("background.no_answer", "No answer"),
    Text("background.finish", "Finish"),
)
MEDIA = (
    Text("media.not_saved", "Not saved", note="In the browser’s tab."),
    Text(
        "media.unloaded",
        "A sound or picture on this page could not be loaded, so we have not saved this answer. "
        "Please [load the page again].",
    ),
    Text(
        "media.trouble",
        "If a sound does not play or a picture is missing, do not guess: [load the page again].",
    ),
    Text("media.cannot", "I cannot hear or see it"),
    Text("unable.heading", "If it does not work"),
    Text("unable.connection", "Check your connection."),
    Text(
        "unable.elsewhere",
        "Open this page’s address in another browser, or on another device. "
        "You will carry on where you stopped.",
    ),
    Text("unable.cannot_go_on", "If you cannot go on"),
    Text("unable.erases", "Leaving erases any answers that you gave, and cannot be undone."),
    Text("unable.next_page", "The next page says how to go back to any site that sent you here."),
    Text("unable.leave", "Leave the study"),
    Text("ending.unable.heading", "Thank you for trying"),
    Text(
        "ending.unable.lead",
        "We are sorry that it did not work. You have left the study, and any answers are erased.",
    ),
)
SOUNDS = (
    Text(
        "sound.needed",
        "This study plays sounds. You will need headphones or a speaker, and a quiet place.",
    ),
    Text("sound_check.progress", "Sound check {number} of {rounds}"),
    Text(
        "sound_check.first",
        "First, let us check that you can hear. Put on headphones if you have them, and set a "
        "comfortable volume. You can play the sound as often as you like.",
    ),
    Text("sound_check.heading", "How many beeps do you hear?"),
    Text("sound_check.rule", "Choose a number"),
    Text("sound_check.to_go_on", "Choose a number to go on."),
    Text("sound_check.no_number", "Please choose a number."),
    Text("sound_check.right", "That was right. Here is one more."),
    Text(
        "sound_check.missed",
        "That was not the number of beeps. Check your volume, and listen to this new sound.",
    ),
    Counted("sound_check.tries", "You have {count} more try.", "You have {count} more tries."),
    Text("sound_check.failed", "The sound check did not work out"),
    Text(
        "sound_check.sorry",
        "The sounds do not seem to reach you clearly, so you cannot go on. "
        "We are sorry, and thank you for trying.",
    ),
    Text("sound_check.leaving", "Leaving cannot be undone."),
    Text("media.sound_number", "Sound {number}"),
    Text("sound.play", "Play"),
    Text("sound.playing", "Playing"),
    Text("sound.replay", "Replay"),
    Text("sound.play_it", "Play the sound", note=_UNSEEN),
    Text("sound.playing_it", "Playing the sound", note=_UNSEEN),
    Text("sound.replay_it", "Replay the sound", note=_UNSEEN),
    Text("sound.play_number", "Play sound {number}", note=_UNSEEN),
    Text("sound.playing_number", "Playing sound {number}", note=_UNSEEN),
    Text("sound.replay_number", "Replay sound {number}", note=_UNSEEN),
    Text("sound.play_all", "Play every sound to its end, as often as you like."),
    Text("sound.finish_it", "Please play the sound to the end before you go on."),
    Counted(
        "sound.finish_these",
        "Please play sound {numbers} to the end before you go on.",
        "Please play sounds {numbers} to the end before you go on.",
        note="{numbers} is a list, such as “2 and 3”.",
    ),
    Text(
        "sound.unheard",
        "Please play the sound before you answer. We have not saved this answer yet.",
    ),
    Text(
        "sound.some_unheard",
        "Please play every sound before you answer. We have not saved this answer yet.",
    ),
    Text(
        "sound.unloaded", "A sound did not load, so you cannot answer yet. Check your connection."
    ),
    Text("sound.trouble", "If a sound does not play, do not guess: [load the page again]."),
    Text("sound.cannot", "I cannot hear it"),
    Text(
        "sound.volume",
        "Turn the volume up, and check that neither the device nor this tab is muted.",
    ),
    Text("sound.headphones", "Check that your headphones are connected, or try without them."),
)
PICTURES = (
    Text("media.picture", "Picture", note=_UNSEEN),
    Text("media.picture_number", "Picture {number}", note=_UNSEEN),
    Text("picture.loading", "A picture is still loading. Please wait for it."),
    Text(
        "picture.unloaded",
        "A picture did not load, so you cannot answer yet. Check your connection.",
    ),
    Text("picture.trouble", "If a picture is missing, do not guess: [load the page again]."),
    Text("picture.cannot", "I cannot see it"),
)
