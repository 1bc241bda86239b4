"""The `endomul` command."""

import os
import signal
import sys

from endomul import _native


def main() -> int:
    """Run the command on this process's arguments, and return its exit status."""
    # A file that took the place of a closed standard stream would get what is printed there.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)
    # Python's handler only sets a flag, which nothing would read until the command ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["endomul", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
