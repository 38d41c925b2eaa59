#!/usr/bin/env python3
"""Builds images of real software, and checks cudafit's answers on them."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import snapshot
import targets
from expected import Expectation, load_expectations, serious
from recipes import HERE, Image, load_images
from store import Store

BUILD_TOOLS = ("debootstrap", "uv", "micromamba", "igzip", *targets.CUOBJDUMPS)


def default_folder() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("CORPUS_DIR") or cache / "cudafit-corpus")


def parse_arguments(images: dict[str, Image]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=f"images: {', '.join(images)}"
    )
    parser.add_argument("images", nargs="*", metavar="IMAGE", help="default: all")
    stage = parser.add_mutually_exclusive_group()
    stage.add_argument(
        "--build-only", action="store_true", help="build images and keep them"
    )
    stage.add_argument(
        "--check-only", action="store_true", help="check kept images and keep them"
    )
    parser.add_argument(
        "--keep", action="store_true", help="do not delete images once checked"
    )
    parser.add_argument(
        "--snapshot", action="store_true", help="rewrite the files in inventories/"
    )
    parser.add_argument(
        "--cudafit", type=Path, default=HERE.parents[1] / "build/cudafit"
    )
    arguments = parser.parse_args()

    if unknown := set(arguments.images) - images.keys():
        parser.error(f"no such image: {', '.join(sorted(unknown))} (--help lists them)")
    tools = [] if arguments.check_only else list(BUILD_TOOLS)
    tools += [] if arguments.build_only else [str(arguments.cudafit)]
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        parser.error(f"not found: {', '.join(missing)} (see {HERE / 'README.md'})")
    return arguments


def ask(program: Path, store: Store, image: Image, command: str, *flags: str) -> Any:
    """Runs a cudafit command on the image. Its JSON is returned, and saved under reports/."""
    line = [
        str(program.absolute()),
        command,
        str(store.layout(image)),
        "--format",
        "json",
        *flags,
    ]
    done = subprocess.run(line, stdout=subprocess.PIPE, check=False)
    if done.returncode not in (0, 1, 3):
        raise subprocess.CalledProcessError(done.returncode, line)
    store.path("reports", f"{image.name}.{command}.json").write_bytes(done.stdout)
    return json.loads(done.stdout)


def tell(
    passed: bool, image: Image, subject: str, text: str, details: list[str]
) -> bool:
    print(
        f"{'ok' if passed else 'WRONG':5} {image.name:26} {subject:19} {text}",
        flush=True,
    )
    if not passed:
        for detail in details:
            print(f"        {detail}")
    return passed


def check_verdicts(
    program: Path, store: Store, image: Image, expectations: dict[str, Expectation]
) -> list[bool]:
    hosts = [word for host in expectations for word in ("--host", host)]
    flags = ["--verbose", "--policy", str(HERE / "hosts.yaml"), *hosts]
    report = ask(program, store, image, "check", *flags)
    results = {result["host"]["name"]: result for result in report["results"]}
    outcomes = []
    for host, expectation in expectations.items():
        result = results[host]
        text = f"{result['verdict']}, expected {expectation}"
        findings = [
            "{severity} {rule} {paths!s:.200}: {message}".format_map(f)
            for f in serious(result)
        ]
        outcomes.append(tell(expectation.is_met(result), image, host, text, findings))
    return outcomes


def check_targets(inventory: Any, store: Store, image: Image) -> bool:
    listing = json.loads(store.listing(image).read_text())
    missed = targets.missed(listing, inventory)
    text = f"targets missed in {len(missed)} of {len(listing)} files"
    details = [f"{path}: {' '.join(names)}" for path, names in missed.items()]
    return tell(not missed, image, "cuobjdump", text, details)


def delete(store: Store, image: Image, later: list[Image]) -> None:
    store.delete_image(image)
    for layer in image.layers:
        if not any(layer in other.layers for other in later):
            store.delete_layer(layer)


def main() -> int:
    images = load_images()
    expectations = load_expectations()
    arguments = parse_arguments(images)
    store = Store(default_folder().absolute())
    queue = [images[name] for name in arguments.images or images]
    outcomes: list[bool] = []

    while queue:
        image = queue.pop(0)
        try:
            if not arguments.check_only:
                print(f"building {image.name}", file=sys.stderr)
                store.build_image(image)
            if arguments.build_only:
                outcomes.append(
                    tell(True, image, "built", str(store.layout(image)), [])
                )
                continue
            outcomes += check_verdicts(
                arguments.cudafit, store, image, expectations[image.name]
            )
            inventory = ask(arguments.cudafit, store, image, "inspect")
            outcomes.append(check_targets(inventory, store, image))
            if arguments.snapshot:
                snapshot.save(inventory, image.name, HERE / "inventories")
        except (OSError, subprocess.CalledProcessError) as error:
            outcomes.append(tell(False, image, "error", str(error), []))
        if not (arguments.keep or arguments.check_only or arguments.build_only):
            delete(store, image, queue)

    print(f"{outcomes.count(True)} passed, {outcomes.count(False)} failed")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
