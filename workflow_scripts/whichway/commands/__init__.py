"""What each command does. `cli` declares them, and imports one only when it runs."""
