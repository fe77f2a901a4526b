"""What is settled before anyone answers: the analysis, its power and the preregistration."""
