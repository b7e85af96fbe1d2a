import signal
import sys
from pathlib import Path

# The option `pythonpath` needs pytest 7, and Ubuntu 22.04 has 6.
sys.path[:0] = map(str, Path(__file__).parents[:2])

# A shell starts background jobs with Ctrl-C ignored, and the programs that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
