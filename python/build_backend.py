"""Packs the package for pip (PEP 517 and 660) with the standard library alone.

setuptools is missing from a stock Python, or too old to make a wheel offline, and it writes into the source folder,
which in a global node_modules is read-only.
"""

from base64 import urlsafe_b64encode
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import tomllib

PROJECT = tomllib.loads(Path("pyproject.toml").read_text())["project"]
RELEASE = f"{PROJECT['name']}-{PROJECT['version']}"
WHEEL = "Wheel-Version: 1.0\nGenerator: touchline\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return _pack(wheel_directory, {path.as_posix(): path.read_bytes() for path in Path("touchline").rglob("*.py")})


def build_editable(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return _pack(wheel_directory, {"touchline.pth": bytes(Path.cwd())})


def _metadata() -> str:
    lines = ["Metadata-Version: 2.1", f"Name: {PROJECT['name']}", f"Version: {PROJECT['version']}"]
    lines += [f"Summary: {PROJECT['description']}", f"Requires-Python: {PROJECT['requires-python']}"]
    lines += [f"Requires-Dist: {package}" for package in PROJECT["dependencies"]]
    for extra, packages in PROJECT["optional-dependencies"].items():
        lines += [f"Provides-Extra: {extra}", *(f"Requires-Dist: {one}; extra == '{extra}'" for one in packages)]
    return "\n".join(lines) + "\n"


def _pack(folder: str, files: dict[str, bytes]) -> str:
    name, info = f"{RELEASE}-py3-none-any.whl", f"{RELEASE}.dist-info"
    files = {**files, f"{info}/METADATA": _metadata().encode(), f"{info}/WHEEL": WHEEL.encode()}
    record = f"{info}/RECORD,,\n"
    with ZipFile(Path(folder, name), "w") as wheel:
        for path, content in files.items():
            wheel.writestr(path, content)
            digest = urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
            record += f"{path},sha256={digest},{len(content)}\n"
        wheel.writestr(f"{info}/RECORD", record)
    return name
