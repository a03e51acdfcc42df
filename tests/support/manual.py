"""Finding the examples in a Markdown page, and running them as a reader would.

A page's blocks run in order, in one namespace and one directory. The fence says how:

- ``pycon`` is a doctest, and ``python`` is run as a script;
- in ``console``, each ``$ darkest-rules`` command must print what follows it;
- ``json`` with an ``op`` is a request, and ``json`` with a ``result`` or an ``error`` is part of its reply.
  A ``save`` of ``"..."`` in a request is the one that came back last.

In any output that is shown, ``...`` stands for what is left out.
"""

import doctest
import json
import re
import shlex
import subprocess
import sys
from textwrap import dedent
from typing import NamedTuple

from darkest_rules import bridge

_FENCE = re.compile(r"^( *)(`{3,})([^\n`]*)\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
_FLAGS = doctest.ELLIPSIS


class Block(NamedTuple):
    kind: str
    text: str
    line: int


def blocks(markdown):
    return [
        Block(found[3].strip(), dedent(found[4]), markdown.count("\n", 0, found.start()) + 1)
        for found in _FENCE.finditer(markdown)
    ]


def run_doctest(test):
    """Fail, with doctest's own report, unless every example gives what it shows."""
    report = []
    doctest.DocTestRunner(optionflags=_FLAGS, verbose=False).run(test, out=report.append, clear_globs=False)
    assert not report, "".join(report)


def run_command(command):
    """The exit status and output of ``darkest-rules ARGS``, which ``echo TEXT |`` may come before."""
    words = shlex.split(command.replace("\\\n", ""), comments=True)
    typed, words = (words[1] + "\n", words[3:]) if words[0] == "echo" else ("", words)
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "darkest_rules", *words[1:]],
        input=typed,
        capture_output=True,
        encoding="utf-8",
    )
    return done.returncode, done.stdout + done.stderr


def is_part(shown, whole):
    """Whether JSON data is ``whole`` with some keys, or some values as ``"..."``, left out."""
    if isinstance(shown, dict) and isinstance(whole, dict):
        return all(key in whole and is_part(value, whole[key]) for key, value in shown.items())
    if isinstance(shown, list) and isinstance(whole, list):
        return len(shown) == len(whole) and all(map(is_part, shown, whole))
    return shown == "..." or (shown == whole and type(shown) is type(whole))


class Reader:
    """Works through one page."""

    def __init__(self, name):
        self.name = name
        self.names = {"__name__": "__main__"}
        self.save = self.reply = None

    def read(self, markdown):
        ways = {"pycon": self.pycon, "python": self.python, "console": self.console, "json": self.json}
        for block in blocks(markdown):
            if ">>> " in block.text:
                assert block.kind == "pycon", f"{self.at(block)} has prompts, so fence it as pycon"
            if block.kind in ways:
                ways[block.kind](block)
        self.require_no_refusal()

    def at(self, block):
        return f"{self.name}:{block.line}"

    def pycon(self, block):
        # A name of its own, since a traceback finds its source by the name of the test.
        test = doctest.DocTestParser().get_doctest(block.text, {}, self.at(block), self.name, block.line)
        test.globs = self.names  # not a copy, so that a function of an earlier block sees later names
        run_doctest(test)

    def python(self, block):
        exec(compile("\n" * block.line + block.text, self.name, "exec"), self.names)

    def console(self, block):
        for command, shown in _COMMAND.findall(block.text):
            if re.match(r"(echo .*\| *)?darkest-rules ", command, re.DOTALL):
                status, printed = run_command(command)
                assert status == (2 if shown.startswith("darkest-rules:") else 0), (
                    f"{self.at(block)}: {printed}"
                )
                matches = not shown.strip() or doctest.OutputChecker().check_output(
                    shown.rstrip() + "\n", printed, _FLAGS
                )
                assert matches, f"{self.at(block)}: {command} printed\n{printed}"

    def json(self, block):
        data = json.loads(block.text)
        if "op" in data:
            self.require_no_refusal()
            if data.get("save") == "...":
                data["save"] = self.save
            self.reply = json.loads(bridge.handle(json.dumps(data)))
            if isinstance(result := self.reply.get("result"), dict):
                self.save = result.get("save", self.save)
        elif "result" in data or "error" in data:
            assert is_part(data, self.reply), f"{self.at(block)}: the reply is {json.dumps(self.reply)}"
            self.reply = None

    def require_no_refusal(self):
        assert "error" not in (self.reply or {}), f"{self.name} does not show the refusal {self.reply}"
