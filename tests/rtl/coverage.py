#!/usr/bin/env python3
"""Merges Verilator's line and toggle coverage of the RTL over several co-simulations.

A point is a branch or one bit of a signal. It is covered when any instance of its module reaches it
in any run. The assertions and their bookkeeping are left out.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FABRICS = [
    "omega:8 --broadcast --stage-registers",
    "cube:8 --routing xor-tag --on-conflict drop",
    "benes:8 --control switch",
    "torus:4x4 --depth 4",
    "mesh:3x2 --vcs 3 --depth 3 --hop-cycles 4 --head-delay 2 --flat",
    "torus:5x4 --routing adaptive --depth 4",
    "mesh:4x4 --routing west-first --depth 4",
    "ring:8 --routing ugal --depth 2",
    "ring:8 --routing o1turn --classes 2 --depth 2",
    "chordal:10,3 --routing adaptive --depth 2",
    "ring:8 --multicast --depth 4",
    "bus:4 --arbiter token --depth 4",
]


def checking_lines(path):
    """The lines between `ifndef SYNTHESIS and the end of the module."""
    lines = path.read_text().splitlines()
    first = lines.index("`ifndef SYNTHESIS") if "`ifndef SYNTHESIS" in lines else len(lines)
    return range(first + 1, len(lines) + 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weft", default=ROOT / "build/bin/weft")
    parser.add_argument("--list", action="store_true", help="name each point that is not covered")
    arguments = parser.parse_args()

    left_out = {path.name: checking_lines(path) for path in (ROOT / "rtl").rglob("*.sv")}
    hits: Counter[tuple] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "coverage.dat"
        for fabric in FABRICS:
            command = [arguments.weft, "cosim", *fabric.split(), "--width", "4", "--coverage", data]
            if subprocess.run(command, stdout=subprocess.DEVNULL).returncode != 0:
                sys.exit(f"weft cosim {fabric} failed")
            for key, count in re.findall(r"^C '(.*)' (\d+)$", data.read_text(), re.M):
                field = dict(part.split("\2") for part in key.split("\1")[1:])
                name, line = Path(field["f"]).name, int(field["l"])
                if name in left_out and line not in left_out[name]:
                    kind = "toggle" if field["page"].startswith("v_toggle") else "line"
                    hits[kind, name, line, field["o"]] += int(count)

    for kind in ("line", "toggle"):
        points = [point for point in hits if point[0] == kind]
        missed = defaultdict(list)
        for point in points:
            if hits[point] == 0:
                missed[point[1:3]].append(point[3])
        covered = len(points) - sum(map(len, missed.values()))
        print(f"{kind}: {covered} of {len(points)} points, {covered / len(points):.1%}")
        for (name, line), names in sorted(missed.items()) if arguments.list else ():
            signals = Counter(re.sub(r"\[\d+\]", "", signal) for signal in names)
            print(f"  {name}:{line}: " + ", ".join(f"{signal} x{n}" for signal, n in signals.items()))


if __name__ == "__main__":
    main()
