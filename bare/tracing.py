"""Follows a program through qemu, between its two calls of `trace_mark`."""

import hashlib
import os
import re
import subprocess
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

# An instruction in qemu's listing: its address, its bytes in groups, and its text.
INSTRUCTION = re.compile(r"0x[0-9a-f]+:\s+(?:[0-9a-f]{4,8}\s+)+(\S.*)")


@dataclass(frozen=True)
class Trace:
    """What the program printed, and the blocks of instructions that it ran, in their order."""

    output: str
    blocks: list[tuple[str, ...]]
    digest: str

    def mnemonics(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for block, times in Counter(self.blocks).items():
            for instruction in block:
                counts[instruction.split()[0]] += times
        return counts

    def instructions(self) -> int:
        return sum(map(len, self.blocks))


def trace(qemu: Sequence[str], program: Sequence[str], given: bytes) -> Trace:
    """Runs `program` with `given` as its input."""
    reader, writer = os.pipe()
    command = [*qemu, "-d", "in_asm,exec,nochain", "-D", f"/dev/fd/{writer}", *program]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, pass_fds=[writer]) as child:
        os.close(writer)
        assert child.stdin and child.stdout
        child.stdin.write(given)
        child.stdin.close()
        with open(reader) as log:
            blocks, digest = _marked(log)
        output = child.stdout.read().decode(errors="replace")
    if child.returncode or not blocks:
        raise subprocess.CalledProcessError(child.returncode, command, output)
    return Trace(output.strip(), blocks, digest)


def _marked(log: Iterable[str]) -> tuple[list[tuple[str, ...]], str]:
    listings: dict[str, tuple[str, ...]] = {}
    listed: list[str] = []
    blocks, path, marks, in_mark = [], hashlib.sha256(), 0, False
    for line in log:
        if line.startswith("Trace"):
            # The second number in the brackets is the block's address.
            address = line.split("/", 2)[1]
            if listed:
                listings[address], listed = tuple(listed), []
            was_in_mark, in_mark = in_mark, line.endswith(" trace_mark\n")
            marks += in_mark and not was_in_mark
            if marks == 1 and not in_mark:
                blocks.append(listings[address])
                path.update(address.encode())
        elif found := INSTRUCTION.match(line):
            listed.append(found[1])
    return blocks, path.hexdigest()
