"""`python -m uno_engine`."""

from uno_engine.cli import _main

if __name__ == "__main__":
    _main()
