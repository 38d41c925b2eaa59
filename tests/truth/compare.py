"""Holds a verdict against what really happened."""

import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from enum import Enum
from typing import Any

Json = dict[str, Any]
OUTPUT_KEPT = 4000
ERROR_LINE = re.compile(
    r"\w+Error\b|error|not found|No such|denied|cannot|can't|unknown|No module",
    re.IGNORECASE,
)
# What buildah and conda add at the end, which only repeats the exit status.
EXIT_WORDS = re.compile(
    r"(process exited with|subprocess exited|Error: exit status|ERROR conda.cli).*"
)


@dataclass(frozen=True)
class Run:
    """A real run: its exit status, and the end of its output."""

    status: int
    output: str

    @classmethod
    def of(cls, line: list[str], seconds: int) -> "Run":
        done = subprocess.run(
            ["timeout", "--kill-after=10", str(seconds), *line],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
        return cls(done.returncode, done.stdout[-OUTPUT_KEPT:].decode(errors="replace"))

    @property
    def ran(self) -> bool:
        return self.status == 0

    @property
    def whole_error(self) -> str:
        output = EXIT_WORDS.sub("", self.output)
        lines = [line.strip() for line in output.split("\n") if line.strip()]
        errors = list(filter(ERROR_LINE.search, lines)) or lines or ["no output"]
        return errors[-1].replace("\r", "\\r")

    @property
    def error(self) -> str:
        return self.whole_error[:400]


class Outcome(Enum):
    PASSED = "ran, and passed"
    WARNED = "ran, with a warning that the case allows"
    FAILED = "did not run, and failed for that cause"
    CAUTIONED = "did not run, and a warning names the cause"
    FALSE_FAIL = "FALSE FAIL: ran, but failed"
    FALSE_WARNING = "FALSE WARNING: ran, but warned or was unknown"
    MISS = "MISS: did not run, and nothing names the cause"
    OTHER_CAUSE = "OTHER CAUSE: did not run, but failed for something else"
    ERROR = "ERROR: there is no verdict"

    @property
    def agrees(self) -> bool:
        return self.name in ("PASSED", "WARNED", "FAILED", "CAUTIONED")


def serious(result: Json) -> list[Json]:
    return [each for each in result.get("findings", []) if each["severity"] != "note"]


@dataclass(frozen=True)
class Row:
    """A real run, and the image and flags with which cudafit is asked about it."""

    name: str
    run: Run
    image: str
    flags: list[str]
    cause: str
    may_warn: bool

    def naming(self, result: Json) -> list[tuple[str, str]]:
        """The severity of each finding that names the cause, and the words that do. Notes do not count."""
        keys = ("title", "message", "error_text")
        return [
            (finding["severity"], match[0])
            for finding in serious(result)
            for text in [*(finding.get(key) or "" for key in keys), *finding["paths"]]
            if (match := re.search(self.cause, str(text)))
        ]

    def judge(self, result: Json) -> Outcome:
        verdict = result["verdict"]
        if verdict == "error":
            return Outcome.ERROR
        if self.run.ran:
            if verdict == "warn" and self.may_warn:
                return Outcome.WARNED
            outcomes = {"pass": Outcome.PASSED, "fail": Outcome.FALSE_FAIL}
            return outcomes.get(verdict, Outcome.FALSE_WARNING)
        named = {severity for severity, _ in self.naming(result)}
        if verdict == "fail":
            return Outcome.FAILED if "fail" in named else Outcome.OTHER_CAUSE
        return Outcome.CAUTIONED if named else Outcome.MISS


class Table:
    """Prints each row as it comes, and the counts at the end."""

    def __init__(self, verbose: bool) -> None:
        self.verbose = verbose
        self.counts: Counter[str] = Counter()
        self.wrong = 0
        self.unchecked: list[str] = []

    def add(
        self, agrees: bool, name: str, kind: str, text: str, details: list[str]
    ) -> None:
        """`kind` is what the row is counted as."""
        self.counts[kind] += 1
        self.wrong += not agrees
        print(f"{'ok' if agrees else 'WRONG':5} {name:42} {text}", flush=True)
        if self.verbose or not agrees:
            for detail in details:
                print(f"        {detail}", flush=True)

    def skip(self, name: str) -> None:
        self.unchecked.append(name)

    def add_verdict(self, row: Row, result: Json) -> None:
        outcome = row.judge(result)
        details = [] if row.run.ran else [f"real: {row.run.error}"]
        text = f"{result['verdict']:7} {outcome.value}"
        details += describe(result)
        self.add(outcome.agrees, row.name, outcome.value, text, details)

    def add_fix(self, name: str, lines: list[str], run: Run, result: Json) -> None:
        """`result` is read only if the mended case ran."""
        works = run.ran and result["verdict"] in ("pass", "warn")
        kind = "a printed fix worked" if works else "BAD FIX: it did not run and pass"
        details = describe(result) if run.ran else [f"real: {run.error}"]
        self.add(works, name, kind, kind, lines + details)

    def print_counts(self) -> None:
        print()
        for kind, count in sorted(self.counts.items(), reverse=True):
            print(f"{count:5}  {kind}")
        if self.unchecked:
            print(f"not built, and so not checked: {' '.join(self.unchecked)}")
        print(f"{self.counts.total() - self.wrong} agree, {self.wrong} do not")


def describe(result: Json) -> list[str]:
    errors = [str(result["error"])] if result.get("error") else []
    return errors + [
        "{severity} {rule} {paths!s:.200}: {message}".format_map(finding)
        for finding in serious(result)
    ]
