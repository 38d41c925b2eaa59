"""Device-code targets as cuobjdump lists them, to hold against cudafit's inventory."""

import re
import subprocess
from pathlib import Path

# Path in the image -> targets, such as sm_90a for a cubin and compute_90 for PTX.
Listing = dict[str, list[str]]

READABLE_MAGICS = (b"\x7fELF", b"!<ar", b"\x50\xed\x55\xba")
LISTED_ENTRY = re.compile(r"^(ELF|PTX) file +\d+: .*sm_(\d+[af]?)\.(?:cubin|ptx)$", re.MULTILINE)


def cuobjdump_reads(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in READABLE_MAGICS


def file_targets(path: Path) -> list[str]:
    # The exit status says nothing: it is also non-zero for a file with no device code.
    command = ["cuobjdump", "-lelf", "-lptx", str(path)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    entries = LISTED_ENTRY.findall(done.stdout)
    return sorted({f"{'sm' if kind == 'ELF' else 'compute'}_{sm}" for kind, sm in entries})


def list_tree(root: Path) -> Listing:
    files = filter(cuobjdump_reads, sorted(root.rglob("*")))
    return {f"/{path.relative_to(root)}": found for path in files if (found := file_targets(path))}
