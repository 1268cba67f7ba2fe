"""Publishes a course of bilingual notebooks, and checks and grades its homework."""
