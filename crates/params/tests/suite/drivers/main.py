"""Runs an emitted split; ../emitted.rs says how."""

import sys

import split

print(split.NAME.encode().hex())
print(int(split.self_test()))
for line in sys.stdin:
    k = sum(int(limb, 16) << 64 * i for i, limb in enumerate(line.split()))
    print(*(f"{part:+x}" for part in split.split(k)))
