"""One deck to a file."""
