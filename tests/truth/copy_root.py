"""Makes a root file system from packages that this machine has installed. It downloads nothing."""

import os
import re
import shutil
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import chroot
import install

VENV = "opt/venv"
SETTINGS = ("/etc/passwd", "/etc/group", "/etc/nsswitch.conf")
DPKG = Path("/var/lib/dpkg")


def field(paragraph: str, key: str) -> str:
    return "".join(re.findall(rf"(?m)^{key}: (.*)", paragraph))


def debian_closure(names: list[str]) -> dict[str, str]:
    """Each package's paragraph of dpkg's status, with the essential packages."""
    installed = {
        field(paragraph, "Package"): paragraph
        for paragraph in (DPKG / "status").read_text().split("\n\n")
        if field(paragraph, "Status").endswith(" installed")
    }
    queue = names + [name for name, p in installed.items() if field(p, "Essential")]
    found: dict[str, str] = {}
    while queue:
        if (name := queue.pop()) in installed and name not in found:
            found[name] = installed[name]
            needs = (
                f"{field(found[name], 'Depends')},{field(found[name], 'Pre-Depends')}"
            )
            queue += re.findall(r"(?:^|[,|]) *([^ ,:]+)", needs)
    return found


def wheel_closure(wanted: list[str]) -> list[metadata.Distribution]:
    # Only the machine with the GPU needs to have it.
    from packaging.requirements import Requirement

    queue = [Requirement(text) for text in wanted]
    found: dict[str, metadata.Distribution] = {}
    seen = set()
    while queue:
        requirement = queue.pop()
        if str(requirement) in seen:
            continue
        seen.add(str(requirement))
        try:
            wheel = metadata.distribution(requirement.name)
        except metadata.PackageNotFoundError:
            print(f"not installed here, and left out: {requirement.name}")
            continue
        found[wheel.name] = wheel
        extras = [{"extra": extra} for extra in ("", *requirement.extras)]
        for need in map(Requirement, wheel.requires or []):
            if not need.marker or any(map(need.marker.evaluate, extras)):
                queue.append(need)
    return list(found.values())


def copy(source: Path, target: Path) -> None:
    if os.path.lexists(source) and not os.path.lexists(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir() and not source.is_symlink():
            target.mkdir()
        else:
            shutil.copy2(source, target, follow_symlinks=False)


def copy_system(paths: Iterable[Path], root: Path) -> None:
    for path in paths:
        copy(path, root / path.parent.resolve().relative_to("/") / path.name)


def add_debian(root: Path, names: list[str]) -> None:
    packages = debian_closure(names)
    lists = [
        path for path in DPKG.glob("info/*.list") if path.stem.split(":")[0] in packages
    ]
    files = [Path(line) for path in lists for line in path.read_text().splitlines()]
    links = [
        path
        for path in Path("/").iterdir()
        if path.name.startswith(("lib", "bin", "sbin"))
    ]
    copy_system([*links, *map(Path, SETTINGS), *lists, *files], root)
    (root / DPKG.relative_to("/") / "status").write_text(
        "\n\n".join(packages.values()) + "\n"
    )
    # update-alternatives makes links, such as cc, that no package lists.
    for link in Path("/usr/bin").iterdir():
        if link.is_symlink() and link.readlink().is_relative_to("/etc/alternatives"):
            if (root / link.resolve().relative_to("/")).exists():
                copy_system([link, link.readlink()], root)
    (root / "tmp").mkdir(exist_ok=True)
    install.run("ldconfig", "-r", root)


def add_venv(root: Path, wanted: list[str]) -> Path:
    """Returns its site-packages."""
    python = ["/usr/bin/python3", "-m"]
    install.run("chroot", root, *python, "venv", "--without-pip", f"/{VENV}")
    (site,) = (root / VENV).glob("lib/python3*/site-packages")
    for wheel in wheel_closure(wanted):
        for file in wheel.files or []:
            if ".." not in file.parts:
                copy(Path(str(file.locate())), site / file)
    # As pip does. It may fail, since some packages ship files that do not compile.
    chroot.run(root, [*python, "compileall", "-j0", f"/{site.relative_to(root)}"], {})
    return site
