"""Cuts a saved inventory down to what the rules read, for the regression test that CI runs."""

import gzip
import json
import re
from pathlib import Path, PurePosixPath
from typing import Any

Json = dict[str, Any]

CUDA_KEYS = (
    "modules",
    "dlopen_names",
    "static_runtime",
    "toolkit",
    "compat",
    "imports",
    "exports",
    "unread",
)
CUDA_NAME = re.compile(r"lib(cu|nv|npp|nccl|torch)|_C\b|core\.|xla_cuda")
PROGRAM_NAME = re.compile(
    r"(python[\d.]*|(ba|da)?sh|env|(.*-)?(gcc|clang)[-\d]*|ld-.*)$"
)
DRIVER_NEEDS = {"libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1"}
UNREAD_FOLDERS = ("/usr/share/", "/etc/ssl/", "/etc/alternatives/.", "/var/", "/dev/")


def name(file: Json) -> str:
    return PurePosixPath(file["path"]).name


def binary(file: Json) -> Json:
    found: Json = file.get("content", {}).get("binary", {})
    return found


def is_root(file: Json, commands: set[str]) -> bool:
    names = [name(file), *binary(file).get("needed", [])]
    return (
        any(key in binary(file) for key in CUDA_KEYS)
        or any(CUDA_NAME.match(each) for each in names)
        or bool(PROGRAM_NAME.match(name(file)))
        or name(file) in commands | DRIVER_NEEDS
    )


def needed_files(files: list[Json], commands: set[str]) -> list[Json]:
    """The CUDA files and programs, and all that they need by name or reach by link."""
    by_name: dict[str, list[Json]] = {}
    for file in files:
        for key in {name(file), binary(file).get("soname")} - {None}:
            by_name.setdefault(str(key), []).append(file)
    queue = [
        file for file in files if file["type"] != "folder" and is_root(file, commands)
    ]
    kept = {file["path"]: file for file in queue}
    while queue:
        file = queue.pop()
        link = [PurePosixPath(file["link"]).name] if "link" in file else []
        for wanted in binary(file).get("needed", []) + link:
            fresh = [
                other for other in by_name.get(wanted, []) if other["path"] not in kept
            ]
            kept.update((other["path"], other) for other in fresh)
            queue += fresh
    return list(kept.values())


def is_context(file: Json) -> bool:
    """Configuration, scripts that set the library path, and links that may lead to folders."""
    content = file.get("content", {})
    if content.get("kind") in ("text", "engine") or content.get("script", {}).get(
        "sets_library_path"
    ):
        return True
    return (
        file["type"] == "symlink"
        and ".so" not in name(file)
        and not file["path"].startswith(UNREAD_FOLDERS)
    )


def cut_down(inventory: Json, image_name: str) -> Json:
    config = inventory["image"].get("config", {})
    commands = {
        PurePosixPath(word).name
        for word in config.get("entrypoint", []) + config.get("cmd", [])
    }
    files = inventory["files"]
    paths = {
        file["path"]
        for file in needed_files(files, commands) + list(filter(is_context, files))
    }
    paths |= {str(folder) for path in paths for folder in PurePosixPath(path).parents}
    kept = [file for file in files if file["path"] in paths]

    imported = {symbol for file in kept for symbol in binary(file).get("imports", [])}
    for file in kept:
        if exports := binary(file).get("exports"):
            wanted = imported | {exports[0]}
            binary(file)["exports"] = [
                s for s in exports if s in wanted or s.startswith("tensorrt_version")
            ]
    return inventory | {
        "image": inventory["image"] | {"reference": image_name},
        "files": kept,
    }


def save(inventory: Json, image_name: str, folder: Path) -> None:
    text = json.dumps(cut_down(inventory, image_name), separators=(",", ":"))
    folder.mkdir(exist_ok=True)
    (folder / f"{image_name}.json.gz").write_bytes(
        gzip.compress(text.encode(), mtime=0)
    )
