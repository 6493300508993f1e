"""The `uno-engine` command. It has no Python API."""

import sys
from importlib.util import find_spec


def _main() -> None:
    if not (find_spec("typer") and find_spec("rich")):
        print(
            "The uno-engine command needs the cli extra. In the project's folder, run:\n"
            '    python -m pip install ".[cli]"',
            file=sys.stderr,
        )
        sys.exit(2)
    from uno_engine.cli._app import run

    run()
