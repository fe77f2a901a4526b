"""The real program, with its limits on slow senders brought within a test's reach."""

from sense_study.cli import main
from sense_study.processes import gateway, web

if __name__ in ("__main__", "__mp_main__"):  # not the search for doctests
    gateway.PATIENCE = web.IDLE_SECONDS = 1
    gateway.MAX_SPOOLED = 2**20

if __name__ == "__main__":
    main()
