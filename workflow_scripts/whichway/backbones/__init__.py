"""Pretrained networks that turn an image into tokens. Each is a file, and a line in config/registry.py."""
