"""Applies Dockerfile lines to an image of the store, and writes the result as another."""

import os
import shutil
import stat
import sys
from collections import defaultdict
from dataclasses import replace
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
mount --bind ../tools .{TOOLS}
for file in /etc/resolv.conf /etc/hosts; do touch .$file; mount --bind $file .$file; done
"""


def lend_tools(folder: Path) -> dict[str, str]:
    """Returns the variables that they need."""
    tools = folder / "tools"
    tools.mkdir(parents=True)
    (folder / "upper" / TOOLS[1:]).mkdir(parents=True)
    install.run(sys.executable, "-m", "pip", "download", "--quiet", "-d", tools, "pip")
    next(tools.glob("pip-*.whl")).rename(tools / "pip.whl")
    shutil.copy(str(shutil.which("micromamba")), tools)
    shutil.copy(CERTIFICATES, tools / "certificates.crt")
    for name, text in SHIMS.items():
        (tools / name).write_text(f"#!/bin/sh\n{text}\n")
        (tools / name).chmod(0o755)
    trust = dict.fromkeys(CERTIFICATE_VARIABLES, f"{TOOLS}/certificates.crt")
    return trust | {
        "PIP_BREAK_SYSTEM_PACKAGES": "1",
        "PIP_NO_CACHE_DIR": "1",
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
    blob = Blob("", *pack(marked, store.archive(layer)), {})
    shutil.rmtree(marked)
    return blob


def mend(store: Store, image: Image, lines: list[str]) -> Image:
    """The new top layer has a tree too. A line that fails, or that cannot be applied, is an OSError."""
    folder = store.path("scratch", "mend")
    shutil.rmtree(folder, ignore_errors=True)
    trees = [store.tree(layer) for layer in image.layers]
    env, lent = dict(image.env), lend_tools(folder)
    for line in lines:
        word, rest = line.split(" ", 1)
        if word == "ENV":
            for key, _, value in (pair.partition("=") for pair in split(rest)):
                env[key] = Template(value).substitute(defaultdict(str, env))
        elif word == "RUN":
            command = ["sh", "-c", fixes.with_apt_lists(rest)]
            path = {"PATH": f"{env['PATH']}:{TOOLS}"}
            done = chroot.run_layers(trees, folder, command, env | lent | path, SETUP)
            if not done.ran:
                raise OSError(f"{line}: {done.error}")
        else:
            raise OSError(f"{line}: an image of this suite has no Dockerfile")

    layer = Layer("fix", "RUN the printed fix")
    blobs = [store.build_layer(each) for each in image.layers]
    store.delete_layer(layer)
    blobs.append(pack_upper(store, folder / "upper", layer))
    store.delete_trees(but=image.layers)
    (folder / "upper").rename(store.path("trees", layer.name))
    shutil.rmtree(folder)
    mended = replace(image, name="mended", layers=[*image.layers, layer], env=env)
    store.write_image(mended, blobs)
    return mended
