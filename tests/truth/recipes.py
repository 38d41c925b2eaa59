"""The layers and images that layers.yaml and images.yaml declare."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Layer:
    """One Dockerfile step: packages from at most one installer, then a script."""

    name: str
    step: str
    debian: list[str] = field(default_factory=list)
    pip: list[str] = field(default_factory=list)
    conda: list[str] = field(default_factory=list)
    script: str = ""
    architecture: str = "amd64"
    release: str = "bookworm"
    prefix: str = "/opt/conda"
    site: str = "/usr/local/lib/python3.11/dist-packages"
    # Layers below this one: their pins bind its own, and are not installed again.
    over: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Image:
    name: str
    layers: list[Layer]
    env: dict[str, str]
    entrypoint: list[str]
    cmd: list[str]


@cache
def read_yaml(name: str) -> Any:
    return yaml.safe_load((HERE / name).read_text(encoding="utf-8"))


def requirement(cuda: str, brands: list[str], branches: list[int]) -> str:
    """NVIDIA_REQUIRE_CUDA as the nvidia/cuda images spell it."""
    older = [f"brand={b},driver>={n},driver<{n + 1}" for n in branches for b in brands]
    return " ".join([f"cuda>={cuda}", *older])


def load_layers() -> dict[str, Layer]:
    return {
        name: Layer(name, **keys) for name, keys in read_yaml("layers.yaml").items()
    }


def load_images() -> dict[str, Image]:
    layers = load_layers()
    declared = read_yaml("images.yaml")
    images = {}
    for name, keys in declared["images"].items():
        config = declared["configs"][keys["config"]]
        env = config["env"] | keys.get("env", {})
        if "require" in config:
            env["NVIDIA_REQUIRE_CUDA"] = requirement(**config["require"])
        images[name] = Image(
            name,
            layers=[layers[layer] for layer in keys["layers"]],
            env=env,
            entrypoint=keys.get("entrypoint", config.get("entrypoint", [])),
            cmd=keys.get("cmd", []),
        )
    return images
