import signal
import sys


def clean_up_when_ended() -> None:
    """Make `kill`, or a closed terminal, unwind the command as Ctrl+C does."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
