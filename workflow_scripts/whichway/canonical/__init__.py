"""Canonical views of objects: the modes of a photo collection (Mezuman and Weiss 2012)."""
