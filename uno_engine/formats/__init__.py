"""Notation, JSON, and the files that users keep. Internal: import from `uno_engine`."""
