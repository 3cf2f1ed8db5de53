import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "examples" / "benchmarks" / "speed.py"


def run(*arguments):
    command = [sys.executable, SCRIPT, "--quick", "--seed", "0", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_every_kind_of_row_runs_and_agrees_with_its_reference():
    outcome = run()
    assert outcome.returncode == 0, outcome.stderr
    rows = [line.split(" | ") for line in outcome.stdout.splitlines()]
    errors = {row[0]: row[4] for row in rows if len(row) == 8}
    for job in "WCut draws", "eigenvalue draws", "spectral clustering", "influence on Eigengap":
        assert any(job in name and error for name, error in errors.items())
    assert [name for name, error in errors.items() if "inaccurate" in error] == []
    for heading in "Time ratio", "Nothing cached", "GFLOP/s":
        assert heading in outcome.stdout


def test_a_filter_that_matches_nothing_is_an_error():
    assert "no row contains" in run("telephone").stderr
