"""Turned panoramas, thumbnails and viewer settings."""
