"""Starts the bot host. Run as a script, this puts the touchline package on the path with no installation."""

import sys

# The package registers its environments wherever Gymnasium is installed. A bot should not wait for that to load.
sys.modules["gymnasium"] = None
from touchline.host import main  # noqa: E402
from touchline.journal import keep_journal  # noqa: E402

del sys.modules["gymnasium"]

keep_journal()
main(*sys.argv[1:])
