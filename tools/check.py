"""Run the project's checks, with nothing installed but Python. Arguments go to nox."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).parent.parent.resolve()
HOME = ROOT / ".nox" / "_runner"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

if __name__ == "__main__":
    if not PYTHON.exists():
        venv.create(HOME, with_pip=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "nox[uv]>=2025.5"], check=True)
    sys.exit(subprocess.run([PYTHON, "-m", "nox", *sys.argv[1:]], cwd=ROOT).returncode)
