"""Run a command in this checkout's own environment, which is set up the first time: `python dev.py pytest`."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def set_up() -> None:
    """Install framelex and its tools, unless that has been done for this pyproject.toml."""
    wanted, installed = (ROOT / "pyproject.toml").read_bytes(), ENVIRONMENT / "installed.toml"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    print(
        f"Installing framelex and its tools in {ENVIRONMENT}. PyTorch makes this take a few minutes.", file=sys.stderr
    )
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    # uv installs the same several times as fast.
    python = str(PROGRAMS / "python")
    install = ["uv", "pip", "install", "--python", python] if shutil.which("uv") else [python, "-m", "pip", "install"]
    subprocess.run([*install, "--quiet", "--editable", f"{ROOT}[dev]"], check=True)
    installed.write_bytes(wanted)


def main(command: list[str]) -> int:
    if sys.version_info < (3, 14):  # noqa: UP036
        sys.exit("framelex needs Python 3.14 or later.")
    try:
        set_up()
        return subprocess.call([PROGRAMS / command[0], *command[1:]]) if command else 0
    except subprocess.CalledProcessError as error:
        return error.returncode
    except FileNotFoundError as error:
        sys.exit(f"There is no program {error.filename}")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
