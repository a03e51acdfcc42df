"""Runs inside Pyodide, whose bytecode it makes. Joins the standard library and the wheels in one archive.

Only modules that the library loads are compiled. The rest stay as source, which is smaller.
"""

import importlib
import importlib.util
import marshal
import pkgutil
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

WHEELS = sorted(Path("/wheels").iterdir())
STANDARD_LIBRARY = next(Path("/lib").glob("python*.zip"))
# A header for bytecode that is never checked against a source file (PEP 552).
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def loaded_files() -> set[str]:
    """The source files that are in use once the whole library is."""
    sys.path += map(str, WHEELS)
    package = importlib.import_module("darkest_rules")
    for module in pkgutil.walk_packages(package.__path__, "darkest_rules."):
        if "._cli" not in module.name and not module.name.endswith(("__main__", "for_pydantic")):
            importlib.import_module(module.name)
    return {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}


def main() -> None:
    """Write /out/python.zip, and each wheel's licences under /out/licences."""
    loaded = loaded_files()
    Path("/out").mkdir()
    with ZipFile("/out/python.zip", "w") as out:
        for path in (STANDARD_LIBRARY, *WHEELS):
            with ZipFile(path) as archive:
                for name in archive.namelist():
                    data = archive.read(name)
                    if ".dist-info/licenses/" in name:
                        licence = Path("/out/licences", name.replace(".dist-info/licenses", ""))
                        licence.parent.mkdir(parents=True, exist_ok=True)
                        licence.write_bytes(data)
                    if name.endswith(".py") and f"{path}/{name}" in loaded:
                        code = compile(data, name, "exec", dont_inherit=True)
                        out.writestr(ZipInfo(name + "c"), HEADER + marshal.dumps(code), ZIP_DEFLATED)
                    else:
                        out.writestr(ZipInfo(name), data, ZIP_DEFLATED)


main()
