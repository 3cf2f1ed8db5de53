"""Time every feature against what a user would write, and against tuned peers.

    python examples/benchmarks/speed.py --data FOLDER     # everything, as Markdown tables
    python examples/benchmarks/speed.py "eigenvalue mesh" export startup

Each argument selects the rows whose job, graph and library contain all of its words. The checks
are scaling, million, startup and roofline. FOLDER holds any of facebook_combined.txt and
CA-CondMat.txt (SNAP), and power.gml, netscience.gml and football.gml (M. Newman's collection).
The baselines need scikit-learn, and use qdldl and PRIMME if they are installed.
"""

import argparse
import secrets
import sys
import warnings
from pathlib import Path

from timing.graphs import Missing, Setting, load
from timing.machine import CHECKS
from timing.rows import ROWS

HEADINGS = "Job", "Graph", "From", "Time", "Error", "Memory", "User's loop", "Tuned peer"
BUDGET = 1.0  # Seconds within which a short job is repeated.


def show(cells, heading=False):
    print("\n" * heading + "| " + " | ".join(cells) + " |", flush=True)
    if heading:
        print("|---" * len(cells) + "|")


def describe_error(timing):
    if timing.error is None:
        return ""
    return f"{timing.error:.0e}" + ("" if timing.accurate else " **(inaccurate)**")


def describe_ratio(baseline, ours, target):
    """How many times longer the baseline takes, whether that misses the target, and which it is."""
    if baseline is None:
        return ""
    ratio = baseline.seconds / ours.seconds
    text = f"{ratio:.0f}x" if ratio >= 20 else f"{ratio:.1f}x" if ratio >= 1 else f"{ratio:.2f}x"
    if target and ratio < target:
        text = f"**{text}, short of {target}x**"
    error = f"; {describe_error(baseline)}" if baseline.error else ""
    return f"{text} ({baseline.name}{error})"


def run_row(row, setting, budget):
    try:
        outcome = row.run(load(*row.graph, setting), row.library, budget)
    except Missing as reason:
        print(f"skipped: {reason}", file=sys.stderr)
        return
    ours, baselines = outcome.ours, (outcome.loop, outcome.peer)
    ratios = [
        describe_ratio(one, ours, aim) for one, aim in zip(baselines, row.targets, strict=True)
    ]
    figures = f"{ours.seconds:.3g} s", describe_error(ours), f"{outcome.megabytes:.0f} MB"
    show([row.job, outcome.graph, row.library, *figures, *ratios])


def selected(title, filters):
    wanted = (phrase.lower().split() for phrase in filters)
    return not filters or any(all(word in title.lower() for word in words) for words in wanted)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("filters", nargs="*", help="words that a row must contain")
    parser.add_argument("--data", type=Path, help="the folder of real graphs")
    parser.add_argument("--seed", type=int, default=secrets.randbits(16), help="fresh by default")
    parser.add_argument("--quick", action="store_true", help="a small row of each kind")
    arguments = parser.parse_args()
    setting = Setting(arguments.seed, arguments.data, arguments.quick)
    budget = 0 if setting.quick else BUDGET
    rows = [row for row in ROWS if selected(row.title, arguments.filters)]
    rows = [row for row in rows if row.quick or not setting.quick]
    checks = [check for name, check in CHECKS.items() if selected(name, arguments.filters)]
    if not rows and not checks:
        parser.error("no row contains those words")
    warnings.filterwarnings("ignore", module="sklearn")  # Its accuracy is measured instead.
    print(f"Random graphs from --seed {setting.seed}")
    if rows:
        show(HEADINGS, heading=True)
    for row in rows:
        run_row(row, setting, budget)
    for check in checks:
        for number, cells in enumerate(check(setting, budget)):
            show(cells, heading=not number)


if __name__ == "__main__":
    main()
