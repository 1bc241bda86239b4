"""The exceptions. The native module raises them too."""


class Error(ValueError):
    """Bad input. The message names the cause and the place, and never holds a scalar.

    Attributes:
        reason: The message without the place.
        kind: A name for the cause, such as `"OffCurve"`.
        argument: The list that holds the bad item, such as `"points"`, or None.
        index: The place of the bad item in that list, or None.
    """

    __module__ = "endomul"

    def __init__(
        self,
        reason: str,
        kind: str = "Option",
        argument: str | None = None,
        index: int | None = None,
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.kind = kind
        self.argument = argument
        self.index = index

    def __str__(self) -> str:
        place = "" if self.index is None else f"{self.argument}[{self.index}]: "
        return place + self.reason


class WrongType(Error, TypeError):
    """An argument of the wrong type, which either `except` catches."""


def wrong_type(expected: str, found: object) -> WrongType:
    """Name the type of `found` and never its value, which may be a scalar."""
    return WrongType(f"{expected}, not {type(found).__name__}", "Type")
