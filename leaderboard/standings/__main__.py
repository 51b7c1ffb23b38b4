"""The process that counts a crowd's standings. The server starts it, with today's date: see crowds.py."""

import os
import signal
import sys
from datetime import date

import django

# Enough to give way to the server, and not so much that a busy machine starves it.
NICENESS = 5


def main() -> None:
    os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C at the server reaches this process too.
    django.setup()
    from leaderboard.standings import crowds

    crowds.count(date.fromisoformat(sys.argv[1]))


if __name__ == "__main__":
    main()
