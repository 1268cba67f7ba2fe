"""Drawing that would distract from a lesson, one file for each topic."""
