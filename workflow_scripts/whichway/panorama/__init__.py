"""Equirectangular panoramas: reading, projection, views, turning and averaging."""
