"""Starts the bot host. Run as a script, this puts the touchline package on the path with no installation."""

import sys

from touchline.host import main
from touchline.journal import keep_journal

keep_journal()
main(*sys.argv[1:])
