"""The operations of `endomul bench`, and what the peers are given for each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Operation:
    name: str
    # Its heading in the chart.
    title: str
    # The peers' operations that do this job.
    calls: tuple[str, ...]
    # The lines to time. 1024 are enough that a branch predictor cannot learn the scalars' digits.
    timed: int = 1024
    # The lines to check. The slowest peers take milliseconds a product.
    checked: int = 128
    same_scalar: bool = False
    # Leaves out endomul's constant-time form, which takes seconds and has no rival.
    vartime_only: bool = False

    def cases(self, lines: list[str]) -> list[str]:
        """Picks this operation's input from a curve's lines `K POINT`."""
        lines = lines[: self.timed]
        if not self.same_scalar:
            return lines
        scalar = lines[0].split()[0]
        return [f"{scalar} {line.split()[1]}" for line in lines]


MUL = Operation("mul", "One product", ("mul",))

OPERATIONS = {
    operation.name: operation
    for operation in (
        MUL,
        # A loop over single products is a batch too, and the only one that most peers have.
        Operation(
            "mul_batch",
            "One secret times many points",
            ("mul_batch", "mul"),
            timed=4096,
            checked=512,
            same_scalar=True,
        ),
        Operation(
            "mul_each",
            "Many points, each with its own secret",
            ("mul_each", "mul"),
            timed=4096,
            checked=512,
        ),
        Operation("mul_base", "Fixed base", ("mul_base",)),
        # Each of endomul's answers takes a process of its own.
        Operation("mul_double", "aG + bP", ("mul_double",), checked=17),
        Operation("decode", "Decoding a point", ("decode",)),
        Operation(
            "decode_batch",
            "Decoding many points",
            ("decode_batch", "decode"),
            timed=4096,
            checked=512,
        ),
        Operation("hash_batch", "Hashing to the curve", ("hash",), timed=4096),
        Operation("msm1024", "Sum of 1,024 products", ("msm",), timed=1024, checked=1024),
        Operation(
            "msm65536",
            "Sum of 65,536 products",
            ("msm",),
            timed=65536,
            checked=65536,
            vartime_only=True,
        ),
        # A sum that ignores the preparation does this job too.
        Operation(
            "msm_fixed4096",
            "Sum over 4,096 prepared points",
            ("msm_fixed", "msm"),
            timed=4096,
            checked=1024,
            vartime_only=True,
        ),
        Operation(
            "fft4096",
            "Transform of 4,096 points",
            ("fft",),
            timed=4096,
            checked=16,
            vartime_only=True,
        ),
    )
}
