"""Image features. A new one is a file with an `Extractor`, and a line in config/registry.py."""
