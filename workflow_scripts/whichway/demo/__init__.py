"""A seeded renderer of places and objects with exact headings."""
