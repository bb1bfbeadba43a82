"""What the rules run: each step reads, calls the library and writes."""
