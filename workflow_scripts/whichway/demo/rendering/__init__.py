"""A small ray caster: solids, patterns, light and cameras."""
