"""Makes one image of the store from another, with RUN and ENV lines of a Dockerfile."""

import os
import shutil
import stat
import sys
from collections import defaultdict
from dataclasses import replace
from functools import reduce
from pathlib import Path
from shlex import split
from string import Template

import chroot
import fixes
import install
from buildah import CERTIFICATE_VARIABLES, CERTIFICATES
from recipes import Image, Layer
from store import Blob, Store, pack

# The images have no installers, so they borrow them. The network is this machine's.
TOOLS = "/run/tools"
SHIMS = {
    "pip": f'exec python3 {TOOLS}/pip.whl/pip "$@"',
    "conda": f'exec {TOOLS}/micromamba "$@"',
}
SETUP = f"""
mount --bind ../../../tools .{TOOLS}
for file in /etc/resolv.conf /etc/hosts; do touch .$file; mount --bind $file .$file; done
"""


def copy_tools(tools: Path) -> None:
    install.run(sys.executable, "-m", "pip", "download", "--quiet", "-d", tools, "pip")
    next(tools.glob("pip-*.whl")).rename(tools / "pip.whl")
    shutil.copy(str(shutil.which("micromamba")), tools)
    shutil.copy(CERTIFICATES, tools / "certificates.crt")
    for name, text in SHIMS.items():
        (tools / name).write_text(f"#!/bin/sh\n{text}\n")
        (tools / name).chmod(0o755)


def lend_tools(tools: Path) -> dict[str, str]:
    """Returns the variables that they need."""
    if not all((tools / name).exists() for name in SHIMS):
        copy_tools(tools)
    trust = dict.fromkeys(CERTIFICATE_VARIABLES, f"{TOOLS}/certificates.crt")
    return trust | {
        "PIP_BREAK_SYSTEM_PACKAGES": "1",
        "PIP_NO_CACHE_DIR": "1",
        "PIP_COMPILE": "0",
        "CONDA_PKGS_DIRS": f"{TOOLS}/pkgs",
        "DEBIAN_FRONTEND": "noninteractive",
        "CONDA_OVERRIDE_CUDA": install.SOLVER_DRIVER_CUDA,
    }


def pack_upper(store: Store, upper: Path, layer: Layer) -> Blob:
    """overlayfs marks what was deleted in one way, and an OCI layer in another."""
    marked = store.path("scratch", "marked")
    shutil.rmtree(marked, ignore_errors=True)
    install.run("cp", "-al", upper, marked)
    for path in upper.rglob("*"):
        mode, copy = path.lstat().st_mode, marked / path.relative_to(upper)
        if stat.S_ISCHR(mode):
            copy.unlink()
            copy.with_name(f".wh.{path.name}").touch()
        elif stat.S_ISDIR(mode) and "trusted.overlay.opaque" in os.listxattr(path):
            (copy / ".wh..wh..opq").touch()
    blob = Blob(store.recipe(layer), *pack(marked, store.archive(layer)), {})
    shutil.rmtree(marked)
    return blob


def with_variables(env: dict[str, str], line: str) -> dict[str, str]:
    pairs = split(line.removeprefix("ENV ")) if line.startswith("ENV ") else []
    return env | {
        key: Template(value).substitute(defaultdict(str, env))
        for key, _, value in (pair.partition("=") for pair in pairs)
    }


def derive(base: Image, name: str, lines: list[str]) -> Image:
    """The image that the lines make of `base`. They share one layer."""
    step = " && ".join(line for line in lines if line.startswith("RUN "))
    layer = Layer(name, step.replace("&& RUN ", "&& "), script="\n".join(lines))
    env = reduce(with_variables, lines, base.env)
    return replace(base, name=name, layers=[*base.layers, layer], env=env)


def build_layer(store: Store, base: Image, layer: Layer) -> None:
    """Builds the top layer of a derived image. A line that fails, or that cannot be applied, is an OSError."""
    folder = store.path("scratch", "derived")
    shutil.rmtree(folder, ignore_errors=True)
    store.delete_layer(layer)
    for each in base.layers:
        store.build_layer(each)
    trees = [store.tree(each) for each in base.layers]
    (folder / "upper" / TOOLS[1:]).mkdir(parents=True)
    env, lent = base.env, lend_tools(store.folder / "tools")
    for line in layer.script.splitlines():
        env = with_variables(env, line)
        if line.startswith("RUN "):
            command = ["sh", "-c", fixes.with_apt_lists(line.removeprefix("RUN "))]
            path = {"PATH": f"{env['PATH']}:{TOOLS}"}
            done = chroot.run_layers(trees, folder, command, env | lent | path, SETUP)
            if not done.ran:
                raise OSError(f"{line}: {done.error}")
        elif not line.startswith("ENV "):
            raise OSError(f"{line}: only RUN and ENV can be applied here")
    store.keep(layer, pack_upper(store, folder / "upper", layer), folder / "upper")
    shutil.rmtree(folder)
