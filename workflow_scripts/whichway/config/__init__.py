"""The settings: their schema and defaults, the parts that they name, and the cores in use."""
