"""Prints each edition as a PDF book."""
