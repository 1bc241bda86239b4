"""Builds the peers at their best, and endomul as its users do."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from .system import PEERS, ROOT, Failure

# Each program, and where to get it.
TOOLS = {
    "cargo": "rustup",
    "go": "go.dev",
    "clang": "Debian: clang",
    "clang++": "Debian: clang",
    "cmake": "Debian: cmake",
    "make": "Debian: make",
    "pkg-config": "Debian: pkg-config",
}

# These would replace the flags of the peers' build, or tune endomul's.
INHERITED_FLAGS = ("RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "CARGO_BUILD_RUSTFLAGS")


def peers() -> list[Path]:
    """Returns the programs that run the peers."""
    if missing := _missing_tools():
        raise Failure(f"the peers' build needs {', '.join(missing)}")
    gnark = PEERS / "target" / "gnark"
    rust = _cargo(PEERS, "--locked") / "endomul-peers"
    _run(PEERS / "gnark", "go", "build", "-o", str(gnark), GOAMD64="v3")
    return [rust, gnark]


def endomul() -> Path:
    if override := os.environ.get("ENDOMUL"):
        return Path(override).absolute()
    return _cargo(ROOT) / "endomul"


def _missing_tools() -> list[str]:
    missing = [f"{tool} ({source})" for tool, source in TOOLS.items() if not shutil.which(tool)]
    probe = ["pkg-config", "--exists", "openssl"]
    if shutil.which("pkg-config") and subprocess.run(probe, check=False).returncode != 0:
        missing.append("OpenSSL's headers (Debian: libssl-dev)")
    return missing


def _cargo(workspace: Path, *options: str) -> Path:
    """Builds from inside `workspace`, so that only its own Cargo configuration applies."""
    target = workspace / "target"
    _run(workspace, "cargo", "build", "--release", "--target-dir", str(target), *options)
    return target / "release"


def _run(directory: Path, *command: str, **variables: str) -> None:
    env = {key: value for key, value in os.environ.items() if key not in INHERITED_FLAGS}
    done = subprocess.run(
        command, cwd=directory, env=env | variables, stdout=sys.stderr, check=False
    )
    if done.returncode != 0:
        raise Failure(f"`{command[0]} build` failed in {directory}")
