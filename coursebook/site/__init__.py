"""Builds the two editions of the website."""
