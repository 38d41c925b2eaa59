"""Writes the rows that agree to recorded/SUITE.tar.xz, which tests/e2e/test_truth.c replays."""

import io
import json
import tarfile
from pathlib import Path
from typing import Final

import snapshot
from compare import Json, Outcome, Row, serious
from cudafit import Cudafit
from recipes import HERE

# Its window of 4 MiB holds the previous row, which is mostly the same. Higher presets are far slower.
XZ_PRESET: Final = 3
# A later release may be surer of a cause, but never less sure.
VERDICTS = {
    Outcome.PASSED: "pass",
    Outcome.WARNED: "pass warn",
    Outcome.FAILED: "fail",
    Outcome.CAUTIONED: "warn fail unknown",
}


def summary(result: Json) -> set[tuple[str, str]]:
    return {(each["rule"], each["severity"]) for each in serious(result)}


class Recorder:
    """Each row is two files: NAME.run.json with the real result, and then NAME.json, the inventory."""

    def __init__(self, suite: str, cudafit: Cudafit, scratch: Path) -> None:
        self.cudafit, self.scratch = cudafit, scratch
        self.path = HERE / f"recorded/{suite}.tar.xz"
        self.seen: set[str] = set()
        self.packed = io.BytesIO()
        self.archive = tarfile.open(fileobj=self.packed, mode="w:xz", preset=XZ_PRESET)

    def write(self, name: str, data: bytes) -> None:
        member = tarfile.TarInfo(name)
        member.size = len(data)
        self.archive.addfile(member, io.BytesIO(data))

    def add(self, row: Row, result: Json, cut: Json | None) -> None:
        """`cut` is the row's inventory, if the caller has cut it down already."""
        self.seen |= {f"{row.name}.run.json", f"{row.name}.json"}
        if not (outcome := row.judge(result)).agrees:
            return
        inventory = cut or snapshot.cut_down(self.cudafit.inventory(row.image))
        inventory["image"]["reference"] = row.name
        self.scratch.write_text(json.dumps(inventory, separators=(",", ":")))
        replayed = self.cudafit.check(str(self.scratch), row.flags)
        if (row.judge(replayed), summary(replayed)) != (outcome, summary(result)):
            print(f"not recorded: {row.name}, since snapshot.py cuts what a rule reads")
            return
        verdicts = VERDICTS[outcome]
        run = {
            "flags": row.flags,
            "error": None if row.run.ran else row.run.error,
            "verdicts": "pass warn" if row.run.ran and row.may_warn else verdicts,
            "names": None if row.run.ran else row.naming(replayed)[0][1],
        }
        self.write(f"{row.name}.run.json", json.dumps(run).encode())
        self.write(f"{row.name}.json", self.scratch.read_bytes())

    def save(self, keep_others: bool) -> None:
        """`keep_others` keeps the recorded rows that were not checked this time."""
        if keep_others and self.path.exists():
            with tarfile.open(self.path) as earlier:
                for member in earlier:
                    if member.name not in self.seen:
                        self.archive.addfile(member, earlier.extractfile(member))
        self.archive.close()
        self.path.parent.mkdir(exist_ok=True)
        self.path.write_bytes(self.packed.getvalue())
