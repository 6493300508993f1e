#!/usr/bin/env bash
# Mutation testing with cosmic-ray, on a copy of the committed project.
# `bash tools/mutate.sh 200` tries a random sample of 200 mutants. With no number it tries them all.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone -q "$project" "$work"
cd "$work"
export PYTHONPATH=$work PYTHONDONTWRITEBYTECODE=1
ulimit -v 4000000 || true # a mutant that loops can fill the memory before its time is up

python -m compileall -q --invalidation-mode checked-hash uno_engine # only a mutant is compiled anew

# The tests that kill the most in the least time come first. The cases of [[rule]] are marked slow.
cat >tests.sh <<'SH'
set -e
run="python -m pytest -qx -p no:cacheprovider"
$run tests/model tests/engine tests/test_released.py
$run tests/rules/test_cases.py -m ""
exec $run --ignore tests/rules/test_cases.py tests/rules tests/core tests/formats/test_json.py \
  tests/examples/test_cookbook.py
SH
cat >mutate.toml <<'TOML'
[cosmic-ray]
module-path = ["uno_engine/model", "uno_engine/core", "uno_engine/engine", "uno_engine/rules"]
timeout = 180.0
test-command = "sh tests.sh"

[cosmic-ray.distributor]
name = "local"
TOML
cosmic-ray init mutate.toml session.sqlite

python - "${1:-0}" <<'PY'
import random, sys
from cosmic_ray.work_db import use_db
from cosmic_ray.work_item import WorkerOutcome, WorkResult

with use_db("session.sqlite") as db:
    # Nearly every `|` here is in an annotation, which is never run.
    jobs = [item for item in db.work_items if "BitOr_" not in item.mutations[0].operator_name]
    chosen = {item.job_id for item in random.sample(jobs, int(sys.argv[1]) or len(jobs))}
    others = [item.job_id for item in db.work_items if item.job_id not in chosen]
    db.set_multiple_results(others, WorkResult(worker_outcome=WorkerOutcome.SKIPPED))
    print(f"Trying {len(chosen)} of {len(jobs)} mutants.", flush=True)
PY
cosmic-ray baseline mutate.toml
cosmic-ray exec mutate.toml session.sqlite

python - <<'PY'
from cosmic_ray.work_db import use_db

with use_db("session.sqlite") as db:
    tried = [result for _, result in db.completed_work_items if result.test_outcome is not None]
alive = [result for result in tried if not result.is_killed]
print(*(result.diff for result in alive), sep="\n")
print(f"{len(tried) - len(alive)} of {len(tried)} mutants died.")
PY
