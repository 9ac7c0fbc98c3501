"""`python -m urlab` is the `ur` command, without its window."""

import signal
import sys

from . import _core

# The command handles Ctrl-C itself, and Python would otherwise raise it again afterwards.
signal.signal(signal.SIGINT, signal.SIG_DFL)
sys.exit(_core.main(["ur", *sys.argv[1:]]))
