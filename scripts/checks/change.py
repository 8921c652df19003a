"""Builds, lints and tests what has changed since a commit."""
import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

import tree

SUITE = re.compile(r"^(?:TYPED_)?TEST(?:_[FP])?\((\w+),", re.MULTILINE)
# Where the tests of a folder are, if its path does not say so.
MIRRORS = {"rtl": "testbenches/check", "topologies": "formats/description", "waves": "formats/waves"}


def run(*command: str | Path) -> None:
    if subprocess.run(command, cwd=tree.ROOT, check=False).returncode != 0:
        sys.exit(1)


def changed_files(base: str) -> list[Path]:
    listings = (["diff", "--name-only", "--diff-filter=d", "-z", base],
                ["ls-files", "-z", "--others", "--exclude-standard"])
    return [Path(name) for listing in listings
            for name in subprocess.check_output(["git", *listing], cwd=tree.ROOT, text=True).split("\0") if name]


def tests_of(path: Path, root: Path = tree.ROOT) -> list[Path]:
    """The test files of the folder that mirrors this file's, or of the nearest one above it."""
    if path.name.endswith("_test.cpp"):
        return [root / path]
    if path.parts[1:2] == ("include",):
        twins = sorted((root / path.parts[0] / "src").rglob(path.stem + ".cpp"))
        path = twins[0].relative_to(root) if twins else path
    if path.parts[0] == "cli" and (root / f"tests/commands/{path.stem}_test.cpp").exists():
        return [root / f"tests/commands/{path.stem}_test.cpp"]
    folders = [name for name in path.parent.parts if name not in ("models", "src", "include", "weft", "tests")]
    if folders and folders[0] in MIRRORS:
        folders = MIRRORS[folders[0]].split("/")
    for depth in range(len(folders), 0, -1):
        if files := sorted(root.joinpath("tests", *folders[:depth]).rglob("*_test.cpp")):
            return files
    return []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", nargs="?", default="HEAD", help="the commit to compare with [HEAD]")
    changed = changed_files(parser.parse_args().base)
    if not changed:
        sys.exit("nothing has changed; to check the last commit, name HEAD~1")
    tests = {test for path in changed for test in tests_of(path)}
    programs = {test.relative_to(tree.ROOT).parts[1] for test in tests}
    patterns = {f"(^|/){suite}[./]" for test in tests for suite in SUITE.findall(test.read_text())}
    for page in (path for path in changed if path.suffix == ".md" and "```console" in (tree.ROOT / path).read_text()):
        programs.add("cli")
        patterns.add("Manual.*/" + re.sub(r"\W", "_", str(page)))
    if any(path.parts[0] == "examples" or path.suffix == ".cmake" or path.name == "CMakeLists.txt" for path in changed):
        patterns.add("^(Example|Package)[.]")

    run("scripts/build", "weft", *(f"weft-tests-{program}" for program in sorted(programs)))
    run("scripts/lint", *changed)
    if patterns:
        run("ctest", "--preset", "release", "--parallel", str(os.cpu_count()),
            "--progress", "--tests-regex", "|".join(sorted(patterns)))


if __name__ == "__main__":
    main()
