"""The built-in demo: rendered places and objects whose true directions are known exactly."""
