"""Notes the files that a bot opens, so that its results can be tied to them. It mirrors core/node/journal.ts."""

from __future__ import annotations

import json
import os
import re
import sys
from typing import Any

STANDARD = re.compile(rf"^{re.escape(os.path.dirname(os.__file__))}(?!.*(site|dist)-packages)|python\d+\.zip$")
# NumPy's native code leaves the opening of files to Python.
NUMPY = re.compile(r"numpy(\.|$)")
# After these, files may be read where no audit hook sees it.
UNSEEN = {"ctypes.dlopen", "os.exec", "os.posix_spawn", "os.spawn", "os.system", "sqlite3.connect", "subprocess.Popen"}
# Python opens a module's cache in place of its source.
CACHED = re.compile(r"__pycache__[/\\]([^./\\]+)\..*pyc$")


def keep_journal() -> None:
    journal = os.environ.get("TOUCHLINE_JOURNAL")
    noted = {("write", journal)}

    def note(use: str, file: Any) -> None:
        if isinstance(file, int):
            return
        path = CACHED.sub(r"\1.py", os.path.abspath(os.fsdecode(file or ".")))
        if ("write", path) in noted or (use, path) in noted or STANDARD.search(path):
            return
        noted.add((use, path))
        with open(journal, "a") as lines:
            lines.write(json.dumps([use, path]) + "\n")

    def hear(event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            file, _, flags = args
            if not flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL | os.O_APPEND):
                note("read", file)
            if flags & (os.O_WRONLY | os.O_RDWR):
                note("write", file)
        elif event in UNSEEN and args[0] is not None:
            note("run", "/")
        # Only the import of a native module names a file.
        elif event == "import" and args[1] and not NUMPY.match(args[0]):
            note("run", args[1])
        elif event == "os.rename":
            note("write", args[1])
        # An import lists every folder on the path, whatever it then takes from it.
        elif event in ("os.listdir", "os.scandir") and "importlib" not in sys._getframe(1).f_code.co_filename:
            note("read", args[0])

    if journal:
        sys.addaudithook(hear)
