"""Bridges to other libraries. Each is a module that needs its own extra, so none is imported."""
