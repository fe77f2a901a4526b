"""The program with the tests' own jobs added. A worker process runs this file's top again."""

import django

from sense_study.cli import main

django.setup()
import tests.predictor.jobs.work  # noqa: E402, F401

if __name__ == "__main__":
    main()
