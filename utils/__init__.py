"""What the course's notebooks import. Every module is meant to be read."""
