"""Holds the libraries that cudafit says a file loads against those that LD_DEBUG shows."""

import re
from pathlib import Path
from posixpath import basename

from cudafit import Cudafit
from tree import Tree, binary

ENV = {"LD_DEBUG": "files", "LD_DEBUG_OUTPUT": "/tmp/ld-debug"}
CHOICE = re.compile(r"(?m)^ +(\S+) => (/\S+|not found)(.*)$")
CUDA_LIBRARY = re.compile(r"lib(cu|nv|nccl|torch_cuda)")
# Each costs one run of cudafit, and later ones mostly repeat what the first ones load.
MAX_FILES_ASKED = 8


def read_log(root: Path) -> list[str]:
    """What the process that loaded the most did load, in order."""
    logs = [log.read_text(errors="replace") for log in root.glob("tmp/ld-debug.*")]
    lists = [re.findall(r"calling init: (/.*)", log) for log in logs]
    return max(lists, key=len, default=[])


def uses_cuda(tree: Tree, path: str) -> bool:
    file = binary(tree.files.get(path, {}))
    return "modules" in file or any(map(CUDA_LIBRARY.match, file.get("needed", [])))


def compare(
    cudafit: Cudafit, image: str, tree: Tree, loaded: list[str]
) -> tuple[int, list[str]]:
    """Counts the library names that both tell of, and lists those on which they differ."""
    real: dict[str, set[str]] = {}
    for path in loaded:
        real.setdefault(basename(path), set()).add(tree.resolve(path))
    files = [path for path in map(tree.resolve, loaded) if uses_cuda(tree, path)]
    names, wrong = set(), {}
    for file in files[-MAX_FILES_ASKED:]:
        for name, choice, why in CHOICE.findall(cudafit.inspect(image, file)):
            if name not in real:
                continue
            names.add(name)
            if tree.resolve(choice) not in real[name]:
                truth = " and ".join(sorted(real[name]))
                wrong[name] = f"{name} was {truth}; for {file}, cudafit: {choice}{why}"
    return len(names), list(wrong.values())
