"""Runs clang-tidy on the sources that have changed since they last passed."""
import argparse
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import tree

TIDY = "clang-tidy-22"
# The build's options for GCC mean nothing to Clang. Deprecations are left to GCC, since Clang sees some inside its
# library.
QUIET = ["-Wno-unused-command-line-argument", "-Wno-unknown-warning-option", "-Wno-deprecated-declarations"]
# The path-sensitive analyser takes three quarters of the time with its own limit, of 225,000 states a function.
SHORT_SEARCH = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=20000"]
PASSES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "weft-lint"


def compiler_options() -> dict[Path, list[str]]:
    """Without the precompiled headers, so that a source that lacks an include fails here."""
    options = {}
    for entry in json.loads((tree.ROOT / "build/compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        words = words[1:words.index("-o")]
        if "-include" in words:
            del words[words.index("-include"):words.index("-include") + 2]
        options[Path(entry["file"]).resolve()] = words
    return options


def fingerprint(source: Path, options: list[str], version: bytes) -> str:
    digest = hashlib.sha256(version + shlex.join([str(source), *options]).replace(str(tree.ROOT), "").encode())
    for path in [tree.ROOT / ".clang-tidy", *sorted(tree.closure(source))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def passes(source: Path, options: list[str], version: bytes) -> bool:
    stamp = PASSES / fingerprint(source, options, version)
    if stamp.exists():
        return True
    result = subprocess.run([TIDY, "--quiet", str(source), "--", *options], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def source_that_shows(path: Path, sources: list[Path]) -> list[Path]:
    """A header is linted as part of one source, of its own name if there is one."""
    users = (source for source in sources if path in tree.closure(source))
    return sorted(users, key=lambda source: source.stem != path.stem)[:1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="only these")
    parser.add_argument("--deep", action="store_true", help="let the analyser search to its own limit")
    arguments = parser.parse_args()
    options = compiler_options()
    sources = [path for path in tree.cpp_files() if path.suffix == ".cpp"]
    if arguments.files:
        sources = sorted({source for path in arguments.files for source in source_that_shows(path.resolve(), sources)})
    if unbuilt := [str(source) for source in sources if source not in options]:
        sys.exit("no target of build/ compiles " + ", ".join(unbuilt))
    extra = QUIET + ([] if arguments.deep else SHORT_SEARCH)
    version = subprocess.check_output([TIDY, "--version"])
    PASSES.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda source: passes(source, options[source] + extra, version), sources))
    print(f"clang-tidy: {sum(results)} of {len(results)} sources are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
