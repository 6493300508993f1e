"""The types, as a program that imports the library meets them."""

import re

from kit import DATA, ROOT
from mypy import api


def test_a_consumer_passes_and_mistakes_are_caught(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    good, bad = DATA / "typed_consumer.py", DATA / "typed_mistakes.py"
    report, _, _ = api.run(["--strict", "--cache-dir", str(tmp_path), str(good), str(bad)])
    flagged = set(re.findall(r"(\w+\.py):(\d+): error", report))
    lines = enumerate(bad.read_text().splitlines(), 1)
    assert flagged == {(bad.name, str(n)) for n, line in lines if line.endswith("# wrong")}, report
    assert "cast" not in good.read_text()
    exec(good.read_text(), {})
