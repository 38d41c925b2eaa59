"""Turns the fixes that cudafit prints into Dockerfile lines."""

import re

from compare import Json, serious

INSTRUCTION = re.compile(r"(RUN|ENV|USER|WORKDIR|CMD|ENTRYPOINT|COPY|FROM) ")
COMMAND = re.compile(
    r"(apt-get|pip3?|(/\S+/)?python[\d.]* -m pip|uv pip|conda|micromamba|ln|chmod|chown|sed|rm|useradd|groupadd|ldconfig)\b"
)
ALTERNATIVE = re.compile(r",? or (?=[^`]*(?:`[^`]*`[^`]*)*$)")


def as_instruction(quoted: str) -> str | None:
    if INSTRUCTION.match(quoted):
        return quoted
    return f"RUN {quoted}" if COMMAND.match(quoted) else None


def first_way(fix: str) -> list[str]:
    """A fix may offer several ways. The first that has a command is the one that is tried."""
    for way in ALTERNATIVE.split(fix):
        quotes = re.findall(r"`([^`]+)`", way)
        if lines := [line for line in map(as_instruction, quotes) if line]:
            return lines
    return []


def instructions(result: Json) -> list[str]:
    """What the findings say to add, in their order. Advice with no command gives nothing."""
    ways = [first_way(finding.get("fix") or "") for finding in serious(result)]
    return list(dict.fromkeys(line for way in ways for line in way))


def with_apt_lists(command: str) -> str:
    """Images are saved without apt's lists."""
    return re.sub(r"^(?=apt-get install)", "apt-get update && ", command)


def apply(dockerfile: str, lines: list[str]) -> str:
    """Edits the final stage as a reader would: a FROM replaces its base, a RUN goes before its USER."""
    steps = dockerfile.splitlines()
    base = max(i for i, step in enumerate(steps) if step.startswith("FROM "))
    for line in lines:
        users = [i for i in range(base, len(steps)) if steps[i].startswith("USER ")]
        if line.startswith("FROM "):
            steps[base] = line
        elif line.startswith("RUN "):
            command = with_apt_lists(line.removeprefix("RUN "))
            steps.insert(users[-1] if users else len(steps), f"RUN {command}")
        else:
            steps.append(line)
    return "\n".join(steps) + "\n"
