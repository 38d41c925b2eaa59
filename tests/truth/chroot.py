"""Runs a command in a root file system, in a mount namespace of its own."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from compare import Run

RUN_SECONDS = 900
ENTER = """
mkdir -p proc sys dev tmp
mount -t proc proc proc
mount --rbind /sys sys
mount --rbind /dev dev
exec chroot . /usr/bin/env -i "$@"
"""


def run(
    root: Path, command: Sequence[str], env: Mapping[str, str], setup: str = ""
) -> Run:
    """`setup` is shell code that runs first, in the root's folder and outside the chroot."""
    variables = [f"{key}={value}" for key, value in {"HOME": "/root", **env}.items()]
    script = f"cd {shlex.quote(str(root))}\n{setup}\n{ENTER}"
    line = ["unshare", "--mount", "sh", "-ec", script, "sh", *variables, *command]
    return Run.of(line, RUN_SECONDS)


def run_layers(
    layers: Sequence[Path],
    folder: Path,
    command: Sequence[str],
    env: Mapping[str, str],
    setup: str,
) -> Run:
    """Joins the layers, lowest first, with overlayfs. What the command writes is left in `folder`/upper."""
    for name in ("upper", "work", "root"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    lower = ":".join(map(str, reversed(layers)))
    options = shlex.quote(f"lowerdir={lower},upperdir=upper,workdir=work")
    mount = f"mount -t overlay overlay -o {options} root\ncd root"
    return run(folder, command, env, f"{mount}\n{setup}")
