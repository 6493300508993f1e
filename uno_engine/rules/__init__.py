"""The built-in rules, on the public Rule API alone. Internal: use `build_rules`."""
