#!/usr/bin/env bash
# Installs the committed project outside the checkout, as users will, and plays it. Needs uv.
# With --full it also tries each extra alone, and runs the tests on the lowest dependencies.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git clone -q "$project" clone
uv build -q --out-dir dist clone
wheel=$(echo "$work"/dist/*.whl)

python_for() {
  local found
  for found in "${PYENV_ROOT:-$HOME/.pyenv}"/versions/"$1".*/bin/python "python$1"; do
    if "$found" -V >/dev/null 2>&1; then echo "$found" && return; fi
  done
  uv python install -q "$1" >&2 && uv python find "$1"
}

fresh() { # a Python version, and what to install
  rm -rf env && uv venv -q --python "$(python_for "$1")" env
  uv pip install -q --python env "${@:2}"
}

cat >play.py <<'PY'
import importlib.resources, pathlib, sys
import uno_engine as uno
from uno_engine import bots, lab

state = uno.new_game(["ann", "bob", "cy"], seed=7)
players = dict.fromkeys(state.players, bots.RandomBot(0))
while not state.is_over:
    state = uno.apply(state, bots.next_action(state, players))
assert max(state.scores.values()) >= 500
for path in pathlib.Path("clone/tests/stored/v1").glob("*.uno"):
    assert uno.Record.load(path).stopped is None  # the same seed gives the same game
assert lab.verify(uno.CLASSIC, budget=200).sound
for name in ("py.typed", "schemas/view.json"):
    assert importlib.resources.files(uno).joinpath(name).is_file()
print(f"Python {sys.version_info[0]}.{sys.version_info[1]}, {sys.argv[1]}: {state.scores}")
PY

for version in 3.11 3.12 3.13; do
  fresh $version "$wheel"
  env/bin/python play.py wheel
  fresh $version dist/*.tar.gz
  env/bin/python play.py sdist
  fresh $version "uno-engine @ git+file://$work/clone"
  env/bin/python play.py git
done
(env/bin/uno-engine 2>&1 || true) | grep -q "needs the cli extra"
[ "${1:-}" = --full ] || exit 0

fresh 3.13 "${wheel}[cli]"
env/bin/uno-engine demo >/dev/null
env/bin/uno-engine simulate --rounds 200 >/dev/null
fresh 3.13 "${wheel}[rl]"
env/bin/python -c "from uno_engine.adapters.pettingzoo import env; env().reset(seed=0)"
fresh 3.13 "${wheel}[dask]"
env/bin/python -c "
import distributed, uno_engine.lab
with distributed.Client(processes=False, dashboard_address=None) as client:
    assert uno_engine.lab.simulate(uno_engine.CLASSIC, rounds=9, executor=client.get_executor()).rounds == 9"
fresh 3.13 "${wheel}[web]"
cp -r clone/examples . && env/bin/python -m examples.web --help >/dev/null
echo "Each extra works alone."

fresh 3.11 --resolution lowest-direct -e "./clone[test]"
uv pip list -q --python env | grep -E "^(c?attrs|typer|rich|starlette|pettingzoo|dask|numpy) "
(cd clone && ../env/bin/pytest -q -n auto)
