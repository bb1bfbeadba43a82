"""Canonical views of objects (Mezuman and Weiss 2012)."""
