"""Scores against the truth, which nothing else reads."""
