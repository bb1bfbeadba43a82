"""The settings: config.yaml's schema, and how a user's changes are merged over it and checked."""

from whichway.config.loading import load_config, read_settings
from whichway.config.schema import Config, Definition

__all__ = ["Config", "Definition", "load_config", "read_settings"]
