"""What is measured, and the budget that each figure is held to."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import peers
from inputs import Inputs
from layouts import Layout
from measure import MIB, Command, Figures, side_by_side, warm
from registry import serving

ONE_HOST = ("--gpu", "H100", "--driver", "580.95.05")
VERDICTS = (0, 1, 3)
USUAL_FILES, USUAL_LAYERS, USUAL_HOSTS = 70_000, 20, 50


class MissingTool(Exception):
    pass


@dataclass(frozen=True)
class Budget:
    case: str
    what: str
    measured: float
    limit: float

    @property
    def met(self) -> bool:
        return self.measured <= self.limit


@dataclass
class Bench:
    cudafit: Path
    work: Path
    jobs: int
    rounds: int
    huge: Layout
    medium: Layout
    split: Layout
    crowded: Layout
    case: str = field(default="", init=False)
    budgets: list[Budget] = field(default_factory=list, init=False)

    @property
    def inputs(self) -> Inputs:
        return Inputs(self.work, self.medium)

    def check(
        self, label: str, image: str | Path, flags: Sequence[str | Path] = ONE_HOST
    ) -> Command:
        """Unless `flags` name a cache, it is the empty one in the command's new home."""
        words = [self.cudafit, "check", image, "--jobs", str(self.jobs), *flags]
        return Command(label, words, statuses=VERDICTS)

    def measure(self, *commands: Command, once: bool = False) -> list[Figures]:
        if missing := [tool for command in commands for tool in command.missing()]:
            raise MissingTool(", ".join(missing))
        return side_by_side(self.case, commands, 1 if once else self.rounds, self.work)

    def hold(self, what: str, measured: float, limit: float) -> None:
        self.budgets.append(Budget(self.case, what, measured, limit))

    def hold_resources(self, figures: Figures, image_size: int) -> None:
        self.hold("peak memory, MiB", figures.peak_bytes / MIB, 200 + 80 * max(self.jobs - 2, 0))
        self.hold("written, % of the image", 100 * figures.written_bytes / image_size, 0.2)


def gzip_layers(bench: Bench, image: Layout) -> None:
    warm(image.layers)
    ours, floor = bench.measure(bench.check("cudafit", image.folder), peers.igzip(image))
    bench.measure(peers.sha256(image.layers), once=True)
    parallel = bench.jobs > 1 and max(image.sizes) <= 0.55 * sum(image.sizes)
    bench.hold("time / igzip -dc", ours.seconds / floor.seconds, 0.70 if parallel else 1.10)
    bench.hold_resources(ours, sum(image.sizes))


def zstd_layers(bench: Bench) -> None:
    image = bench.inputs.zstd()
    warm(image.layers)
    ours, *floors = bench.measure(
        bench.check("cudafit", image.folder), peers.zstd(image), peers.sha256(image.layers)
    )
    bench.hold(
        "time / the slower of zstd -dc and SHA-256",
        ours.seconds / max(f.seconds for f in floors),
        1.20,
    )
    bench.hold_resources(ours, sum(image.sizes))


def repeat(bench: Bench) -> None:
    warm(bench.crowded.layers)
    with tempfile.TemporaryDirectory(dir=bench.work) as cache:

        def check(label: str, hosts: int, own_env: bool = False) -> Command:
            policy = bench.inputs.fleet(hosts, own_env)
            flags: list[str | Path] = ["--cache-dir", cache, "--policy", policy]
            return bench.check(f"{label}, {hosts} hosts", bench.crowded.folder, flags)

        (cold,) = bench.measure(check("cold", USUAL_HOSTS), once=True)
        (again,) = bench.measure(check("cached", USUAL_HOSTS))
        bench.measure(
            bench.check("cached, 1 host", bench.crowded.folder, [*ONE_HOST, "--cache-dir", cache])
        )
        bench.measure(check("cached", 10 * USUAL_HOSTS))
        bench.measure(check("cached, each with its own env", USUAL_HOSTS, own_env=True))
    bench.hold("time, % of the cold check", 100 * again.seconds / cold.seconds, 1)
    bench.hold_resources(cold, sum(bench.crowded.sizes))


def docker_save(bench: Bench) -> None:
    archive = bench.inputs.docker_save()
    warm([archive])
    ours, _ = bench.measure(bench.check("cudafit", archive), peers.sha256([archive]), once=True)
    bench.hold_resources(ours, archive.stat().st_size)


def folder(bench: Bench) -> None:
    root = bench.inputs.folder()
    files = [path for path in root.rglob("*") if not path.is_symlink() and path.is_file()]
    warm(files)
    (ours,) = bench.measure(bench.check("cudafit", root))
    bench.hold_resources(ours, sum(path.stat().st_size for path in files))


def registry(bench: Bench) -> None:
    if not shutil.which("docker-registry"):
        raise MissingTool("docker-registry")
    warm(bench.medium.layers)
    with (
        serving(bench.medium, bench.work) as server,
        tempfile.TemporaryDirectory(dir=bench.work) as cache,
    ):
        (logins := Path(cache, "auth.json")).write_text("{}")

        def fetch(label: str, *flags: str) -> tuple[Figures, int]:
            before = server.layers_fetched()
            flags += (*ONE_HOST, "--plain-http", "--cache-dir", cache, "--authfile", str(logins))
            (figures,) = bench.measure(bench.check(label, server.reference, flags), once=True)
            return figures, server.layers_fetched() - before

        bench.hold("layers fetched by --quick", fetch("--quick", "--quick")[1], 0)
        cold, fetched = fetch("cold")
        if not fetched:
            raise OSError(
                "the registry's log shows no request for a layer, so it cannot be counted on"
            )
        bench.hold("layers fetched by a repeat", fetch("cached")[1], 0)
    (floor,) = bench.measure(peers.igzip(bench.medium), once=True)
    bench.hold("time / igzip -dc", cold.seconds / floor.seconds, 1.10)
    bench.hold_resources(cold, sum(bench.medium.sizes))


def small_files(bench: Bench) -> None:
    for files, layers in ((1, 1), (10, 1), (1, USUAL_LAYERS), (1, 10 * USUAL_LAYERS)):
        image = bench.inputs.small_files(files * USUAL_FILES, layers)
        warm(image.layers)
        label = f"cudafit, {files * USUAL_FILES:,} files in {layers}"
        ours, floor = bench.measure(bench.check(label, image.folder), peers.igzip(image))
        if (files, layers) == (1, 1):
            bench.hold("time / igzip -dc", ours.seconds / floor.seconds, 1.10)
            bench.hold_resources(ours, sum(image.sizes))


def any_jobs(bench: Bench) -> None:
    image = bench.inputs.in_layers(USUAL_LAYERS)
    warm(image.layers)
    inspect = [
        str(bench.cudafit),
        "inspect",
        str(image.folder),
        "--format",
        "json",
        "--no-cache",
        "--jobs",
    ]
    commands = [
        Command(f"inspect --jobs {jobs}", [*inspect, jobs], keep_output=True)
        for jobs in ("1", "2", "8")
    ]
    runs = bench.measure(*commands, once=True)
    bench.hold("distinct inventories", len({figures.output_digest for figures in runs}), 1)
    bench.hold("peak memory with 8 jobs, MiB", runs[-1].peak_bytes / MIB, 200 + 80 * 6)


def other_tools(bench: Bench) -> None:
    warm(bench.medium.layers)
    for command in peers.others(bench.medium):
        try:
            bench.measure(command, once=True)
        except MissingTool as tool:
            print(f"| {bench.case} | {command.label}: missing {tool} |")


CASES: dict[str, Callable[[Bench], None]] = {
    "huge": lambda bench: gzip_layers(bench, bench.huge),
    "medium": lambda bench: gzip_layers(bench, bench.medium),
    "split": lambda bench: gzip_layers(bench, bench.split),
    "many": lambda bench: gzip_layers(bench, bench.inputs.in_layers(USUAL_LAYERS)),
    "zstd": zstd_layers,
    "repeat": repeat,
    "save": docker_save,
    "folder": folder,
    "registry": registry,
    "small": small_files,
    "jobs": any_jobs,
    "peers": other_tools,
}
