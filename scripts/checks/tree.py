"""The C++ files of the checkout, and which of them include which."""
import functools
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CODE_FOLDERS = ("models", "testbenches", "cli", "examples", "tests")
INCLUDE_FOLDERS = ("models/include", "testbenches/include", "models/src", "testbenches/src", "tests")
INCLUDE = re.compile(r'^#\s*include (?:<(weft/[^>]+)>|"([^"]+)")', re.MULTILINE)


def cpp_files(root: Path = ROOT) -> list[Path]:
    return sorted(path for folder in CODE_FOLDERS for path in (root / folder).rglob("*.[ch]pp")
                  if "build" not in path.relative_to(root).parts)


@functools.cache
def includes(path: Path, root: Path = ROOT) -> tuple[Path, ...]:
    """The files of the checkout that this one names."""
    folders = [path.parent, *(root / folder for folder in INCLUDE_FOLDERS)]
    found = []
    for public, internal in INCLUDE.findall(path.read_text()):
        found += [folder / (public or internal) for folder in folders if (folder / (public or internal)).is_file()][:1]
    return tuple(found)


def closure(path: Path, root: Path = ROOT) -> set[Path]:
    """The file, and all that it includes directly or not."""
    seen = {path}
    waiting = [path]
    while waiting:
        new = set(includes(waiting.pop(), root)) - seen
        seen |= new
        waiting += new
    return seen
