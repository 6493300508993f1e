"""A web table for UNO. Start it with `python -m examples.web`; docs/web.md has the protocol.

Read in order: `game` (a table as a value), `room` (one in play), `store` and `server`.
"""
