"""Builds and runs containers with buildah, which needs no engine, in a storage of our own."""

import fcntl
import json
import os
import re
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import runtime
from compare import Run

RUN_SECONDS = 600
# A build trusts the certificates that this machine does.
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
BUILD_CERTIFICATES = "/run/certificates.crt"
CERTIFICATE_VARIABLES = (
    "SSL_CERT_FILE",
    "PIP_CERT",
    "CONDA_SSL_VERIFY",
    "MAMBA_SSL_VERIFY",
)
# Two writers of one layout would lose each other's entries in index.json.
EXPORT_LOCK = threading.Lock()


@dataclass(frozen=True)
class Launch:
    """What `docker run --gpus all` adds to an image."""

    driver: Path
    options: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Buildah:
    folder: Path

    @property
    def driver(self) -> str:
        """vfs works anywhere, but copies the whole image for each container."""
        return os.environ.get("STORAGE_DRIVER", "overlay")

    def line(self, *words: str | Path) -> list[str]:
        return [
            *("buildah", f"--storage-driver={self.driver}"),
            *(f"--root={self.folder}/storage", f"--runroot={self.folder}/run"),
            *map(str, words),
        ]

    def call(self, *words: str | Path) -> str:
        done = subprocess.run(
            self.line(*words),
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        if done.returncode:
            raise OSError(f"buildah {words[0]}: {(done.stdout + done.stderr)[-1500:]}")
        return done.stdout.strip()

    def names(self) -> set[str]:
        return set(self.call("images", "--noheading", "--format={{.Name}}").split())

    def has(self, name: str) -> bool:
        return f"localhost/{name}" in self.names()

    def load(self, layout: Path, name: str) -> None:
        copy = ["skopeo", "copy", "--quiet", f"oci:{layout}", self.reference(name)]
        subprocess.run(copy, check=True)

    def reference(self, name: str) -> str:
        storage = f"{self.driver}@{self.folder}/storage+{self.folder}/run"
        return f"containers-storage:[{storage}]localhost/{name}"

    @contextmanager
    def locked(self, mode: int) -> Iterator[None]:
        """Removing an image can delete a layer that a build in another thread is about to share."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / "layers.lock").open("w") as lock:
            fcntl.flock(lock, mode)
            yield

    def build(self, name: str, dockerfile: str, context: Path) -> None:
        trust = " ".join(f"{key}={BUILD_CERTIFICATES}" for key in CERTIFICATE_VARIABLES)
        with tempfile.NamedTemporaryFile("w") as file, self.locked(fcntl.LOCK_SH):
            file.write(re.sub(r"(?m)^FROM .*", rf"\g<0>\nARG {trust}", dockerfile))
            file.flush()
            self.call(
                *("build", "--isolation=chroot", "--pull-never"),
                f"--volume={CERTIFICATES}:{BUILD_CERTIFICATES}:ro",
                *(f"--file={file.name}", f"--tag=localhost/{name}", context),
            )

    def export(self, name: str, reference: str) -> None:
        """Layers stay uncompressed, so those that the layout has are not written again."""
        with EXPORT_LOCK:
            subprocess.run(
                ["skopeo", "copy", "--quiet", "--dest-oci-accept-uncompressed-layers"]
                + [self.reference(name), reference],
                check=True,
            )

    def remove(self, name: str) -> None:
        with self.locked(fcntl.LOCK_EX):
            self.call("rmi", f"localhost/{name}")

    def run(self, name: str, launch: Launch) -> Run:
        """Runs the image's own command."""
        image = json.loads(self.call("inspect", "--type=image", f"localhost/{name}"))
        config = image["OCIv1"]["config"]
        command = config.get("Entrypoint", []) + config.get("Cmd", [])
        container = self.call("from", "--pull-never", f"localhost/{name}")
        try:
            # buildah would mount an empty VOLUME over what the launch mounts there.
            for volume in config.get("Volumes", {}):
                self.call("config", f"--volume={volume}-", container)
            root = Path(self.call("mount", container))
            runtime.add_driver(root, launch.driver)
            subprocess.run(["ldconfig", "-r", root], capture_output=True, check=True)
            words = ["run", "--isolation=chroot", *launch.options, container]
            return Run.of(self.line(*words, "--", *command), RUN_SECONDS)
        finally:
            self.call("rm", container)
