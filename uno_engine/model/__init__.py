"""Values only. Internal: import them from `uno_engine`."""
