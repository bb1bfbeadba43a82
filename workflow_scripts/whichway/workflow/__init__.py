"""Planning and launching jobs. Every cluster job imports this, so it imports nothing heavy."""
