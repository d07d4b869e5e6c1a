"""The `hitproof` command."""

import os
import signal
import subprocess
import sys

from ._binary import BINARY


def main() -> None:
    command = [str(BINARY), *sys.argv[1:]]
    if sys.platform == "win32":
        # Ctrl-C reaches the binary too, which still has its report to print.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
