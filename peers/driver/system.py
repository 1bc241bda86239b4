"""Paths, child processes and the machine."""

import json
import platform
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

PEERS = Path(__file__).resolve().parent.parent
ROOT = PEERS.parent


class Failure(Exception):
    """Ends the run, with a message for the user."""


def note(message: str) -> None:
    print(message, file=sys.stderr)


def output(*command: str | Path, lines: list[str] | None = None) -> str:
    """Runs a command with `lines` as its input and returns what it prints."""
    words = [str(word) for word in command]
    text = "".join(f"{line}\n" for line in lines or [])
    try:
        done = subprocess.run(words, input=text, capture_output=True, text=True, check=False)
    except OSError as error:
        raise Failure(f"cannot run {words[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise Failure(f"`{shlex.join(words)}` failed:\n{done.stderr.rstrip()}")
    return done.stdout


def json_lines(*command: str | Path, lines: list[str] | None = None) -> list[dict[str, Any]]:
    """Like `output`, for a command that prints one JSON object a line."""
    return [json.loads(line) for line in output(*command, lines=lines).splitlines()]


def cpu_name() -> str:
    """Adds the family and model numbers, since virtual machines often give a vague name."""
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    fields = {key.strip(): value.strip() for key, _, value in (x.partition(":") for x in lines)}
    if not {"model name", "cpu family", "model"} <= fields.keys():
        return platform.processor() or platform.machine()
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"


def curve_file(curve: str) -> Path:
    return ROOT / "curves" / f"{curve}.toml"
