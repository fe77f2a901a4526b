"""A study at work, from enrolment to flags."""
