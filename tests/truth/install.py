"""Fills a folder with a layer's files, using each ecosystem's own installer."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from recipes import HERE, Layer

WHEEL_PLATFORMS = {"amd64": "x86_64-manylinux_2_36", "arm64": "aarch64-manylinux_2_36"}
# The conda solver offers GPU builds only when it believes that there is a driver.
SOLVER_DRIVER_CUDA = "13.0"


def run(*command: str | Path, stdin: str = "", **env: str) -> str:
    done = subprocess.run(
        command,
        input=stdin,
        env=os.environ | env,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return done.stdout


def uv(layer: Layer, scratch: Path, *arguments: str | Path, stdin: str = "") -> str:
    return run(
        *(
            "uv",
            "pip",
            *arguments,
            "--quiet",
            "--only-binary=:all:",
            "--no-python-downloads",
        ),
        "--python=/usr/bin/python3",
        f"--python-version={Path(layer.site).parent.name.removeprefix('python')}",
        f"--python-platform={WHEEL_PLATFORMS[layer.architecture]}",
        f"--cache-dir={scratch / 'uv'}",
        stdin=stdin,
    )


def micromamba_create(scratch: Path, prefix: Path, *arguments: str) -> str:
    return run(
        *("micromamba", "create", "--yes", "--quiet", "--no-pyc", f"--prefix={prefix}"),
        *("--override-channels", "--channel=conda-forge", *arguments),
        CONDA_OVERRIDE_CUDA=SOLVER_DRIVER_CUDA,
        # A lock file must not depend on the CPU that wrote it.
        CONDA_OVERRIDE_ARCHSPEC="x86_64",
        MAMBA_ROOT_PREFIX=str(scratch / "mamba"),
    )


def lock_path(name: str) -> Path:
    return HERE / "locks" / f"{name}.txt"


def resolve(layer: Layer, scratch: Path) -> list[str]:
    if layer.conda:
        plan = micromamba_create(
            scratch, scratch / "plan", "--dry-run", "--json", *layer.conda
        )
        packages = json.loads(plan)["actions"]["LINK"]
        return sorted(
            "{name}={version}={build}".format_map(package) for package in packages
        )
    below = [pin for name in layer.over for pin in lock_path(name).read_text().split()]
    wanted = "\n".join(layer.pip + below)
    resolved = uv(
        layer, scratch, "compile", "--no-annotate", "--no-header", "-", stdin=wanted
    )
    return [pin for pin in resolved.split() if pin not in below]


def pins(layer: Layer, scratch: Path) -> list[str]:
    """Exact versions of the layer's wheels or conda packages. A missing lock file is written."""
    if not layer.pip and not layer.conda:
        return []
    lock = lock_path(layer.name)
    if not lock.exists():
        lock.write_text("\n".join(resolve(layer, scratch)) + "\n")
    return lock.read_text().split()


def install_debian(layer: Layer, root: Path) -> None:
    foreign = layer.architecture != "amd64"
    run(
        *("debootstrap", "--variant=minbase", f"--arch={layer.architecture}"),
        *(["--foreign"] if foreign else []),
        *(f"--include={','.join(layer.debian)}", layer.release, root),
    )
    for package in sorted(root.glob("var/cache/apt/archives/*.deb")):
        if foreign:
            # Its own dpkg cannot run here, so a foreign root is unpacked and not configured.
            unpack = (
                'dpkg-deb --fsys-tarfile "$1" | tar -x --keep-directory-symlink -C "$2"'
            )
            run("bash", "-o", "pipefail", "-c", unpack, "bash", package, root)
        package.unlink()
    shutil.rmtree(root / "var/lib/apt/lists")


def install_wheels(layer: Layer, root: Path, scratch: Path) -> None:
    site = root / layer.site.lstrip("/")
    prefix = site.parents[2]
    uv(
        layer,
        scratch,
        "install",
        "--no-deps",
        f"--prefix={prefix}",
        *pins(layer, scratch),
    )
    # uv lays the prefix out for the interpreter that it ran with, not for the image's.
    (installed,) = prefix.glob("lib/python3*/site-packages")
    os.renames(installed, site)
    (prefix / ".lock").unlink(missing_ok=True)


def install_conda(layer: Layer, root: Path, scratch: Path) -> None:
    prefix = root / layer.prefix.lstrip("/")
    relocate = f"--relocate-prefix={layer.prefix}"
    micromamba_create(scratch, prefix, relocate, *pins(layer, scratch))


def install(layer: Layer, root: Path, scratch: Path) -> None:
    """Creates `root`. Downloads go under `scratch`, which the caller deletes."""
    root.mkdir(parents=True)
    if layer.debian:
        install_debian(layer, root)
    elif layer.pip:
        install_wheels(layer, root, scratch)
    elif layer.conda:
        install_conda(layer, root, scratch)
    if layer.script:
        run(
            "bash",
            "-euc",
            f'cd "$ROOT"\n{layer.script}',
            ROOT=str(root),
            TRUTH=str(HERE),
        )
