"""Put one fault at a time into the installed rules and engine, and see whether a test fails.

Usage: python tools/mutation.py [PART OF A PATH ...]

Each mutant lives in a forked process, so this needs Linux, and no file is changed. A fault within a
function is swapped into the loaded library, and meets the tests that run its line. Any other, and any
that survives that, is there from the import on and meets them all. (mutmut leaves out decorated
functions, which hold many of the rules; cosmic-ray starts the tests afresh for each mutant.)
"""

import gc
import multiprocessing
import os
import pickle
import resource
import signal
import sys
import time
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatch
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from itertools import repeat
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any

import pytest
from mutants import Mutant, mutants_of

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = Path(find_spec("darkest_rules").origin).parent
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["darkest-rules"]
SLOW = SETTINGS["mutation"]["slow"]
GOAL = 0.95
CPU_SECONDS = 3  # for one test; several times what the slowest needs
MEMORY = 2 * 2**30

KILLED, AT_IMPORT, TIMED_OUT, SURVIVED = "killed by a test", "killed on import", "timed out", "survived"
Verdict = tuple[str, str]
"""What became of a mutant, and the test that did it."""


def in_scope(path: Path) -> bool:
    def among(key: str) -> bool:
        return any(fnmatch(path.as_posix(), f"*/darkest_rules/{each}") for each in SETTINGS["rules"][key])

    return among("include") and not among("omit")


MODULES = sorted(filter(in_scope, PACKAGE.rglob("*.py")))


def forked(work: Callable[..., Any], *arguments: object) -> Any:
    """What ``work`` returns in a process of its own, or ``None`` if it ran out of time."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            with open(writing, "wb") as pipe:
                try:
                    pickle.dump(work(*arguments), pipe)
                except BaseException as error:
                    pickle.dump(RuntimeError(repr(error)), pipe)
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        data = pipe.read()
    if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) in (-signal.SIGPROF, -signal.SIGALRM):
        return None
    if isinstance(result := pickle.loads(data), RuntimeError):
        raise result
    return result


def start_timers(seconds: int = CPU_SECONDS) -> None:
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.alarm(20 * seconds)


def first_failure(tests: Iterable[pytest.Item], seconds: int = CPU_SECONDS) -> str | None:
    for test in tests:
        start_timers(seconds)
        try:
            test.ihook.pytest_runtest_setup(item=test)
            test.runtest()
            passed = pytest.CallInfo.from_call(lambda: None, "call")
            test.ihook.pytest_runtest_makereport(item=test, call=passed)  # `tmp_path` reads this
            test.ihook.pytest_runtest_teardown(item=test, nextitem=None)
        except BaseException:
            return test.nodeid
    return None


def code_within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_within(constant)


class Trial:
    """A pytest plugin that takes over before any test, or the library, has been imported."""

    def __init__(self) -> None:
        self.mutants: list[Mutant] = []
        self.files = [
            file.relative_to(ROOT).as_posix()
            for pattern in SETTINGS["mutation"]["tests"]
            for file in sorted(ROOT.glob(pattern))
            if file.name not in SLOW
        ]
        self.seconds: dict[str, float] = {}
        self.covering: dict[tuple[str, int], set[str]] = defaultdict(set)
        self.last_kill: dict[str, float] = {}  # of each test and each file of tests
        self.verdicts: dict[int, Verdict] = {}

    def collect(self, *files: str) -> list[pytest.Item]:
        tests = list(self.session.perform_collect(files))
        if self.session.testsfailed:
            raise ImportError(f"cannot collect {files}")
        return tests

    def survey(self, file: str) -> list[tuple[str, float, set[tuple[str, int]]]]:
        """Each test of a file, how long it takes, and the lines that it runs. All must pass."""
        paths = set(map(str, MODULES))
        found = []

        def trace(frame: FrameType, *_: object) -> Any:
            if (path := frame.f_code.co_filename) not in paths:
                return None
            found[-1][2].add((path, frame.f_lineno))
            return trace

        tests = self.collect(file)
        caches = [v for m in self.load() for v in vars(m).values() if hasattr(v, "cache_clear")]
        for test in tests:
            for cache in caches:  # or only the first test would seem to run what is cached
                cache.cache_clear()
            found.append([test.nodeid, time.process_time(), set()])
            sys.settrace(trace)
            failed = first_failure([test], 10 * CPU_SECONDS)
            sys.settrace(None)
            if failed:
                raise AssertionError(f"{failed} fails with no mutant")
            found[-1][1] = time.process_time() - found[-1][1]
        return found

    def load(self) -> list[object]:
        names = [".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in MODULES]
        return [import_module(name) for name in names]

    def warm_up(self) -> None:
        self.tests = {test.nodeid: test for test in self.collect(*self.files)}
        self.load()
        self.functions = defaultdict(list)
        for each in gc.get_objects():
            if type(each) is FunctionType:
                self.functions[each.__code__.co_filename, each.__code__.co_name].append(each)
        gc.freeze()

    def likeliest_first(self, test: str) -> tuple[float, float]:
        return -self.last_kill.get(test, 0), self.seconds.get(test, 0)

    def tests_of(self, mutant: Mutant) -> set[str]:
        return {test for line in mutant.lines for test in self.covering[str(mutant.path), line]}

    def swapped_in(self, mutant: Mutant) -> Verdict | tuple[()]:
        """Try a mutant in the loaded library. Only a kill is final: caches and closures can hide a fault."""
        codes = {(c.co_qualname, c.co_firstlineno): c for c in code_within(mutant.compile())}
        outermost = [c for c in codes.values() if "<" not in c.co_qualname]
        names = {c.co_name for c in outermost} | {mutant.function.name}
        for function in (each for name in names for each in self.functions[str(mutant.path), name]):
            code = codes[function.__code__.co_qualname, function.__code__.co_firstlineno]
            if code.co_freevars != function.__code__.co_freevars:
                return ()
            function.__code__ = code
        return self.meet(self.tests_of(mutant))

    def unchanged(self) -> Verdict | tuple[()]:
        self.warm_up()
        return self.meet(self.tests)

    def meet(self, tests: Iterable[str]) -> Verdict | tuple[()]:
        failed = first_failure(self.tests[test] for test in sorted(tests, key=self.likeliest_first))
        return (KILLED, failed) if failed else ()

    def imported(self, mutant: Mutant | None) -> Verdict:
        """Try a mutant, or none, in a library that is imported afresh."""
        if mutant:
            code, get_code = mutant.compile(), SourceFileLoader.get_code
            SourceFileLoader.get_code = lambda loader, name: (
                code if loader.path == str(mutant.path) else get_code(loader, name)
            )
        start_timers()
        try:
            self.load()
        except Exception:
            return AT_IMPORT, ""
        for file in sorted(self.files, key=self.likeliest_first):
            start_timers()
            try:
                tests = self.collect(file)
            except ImportError:
                return AT_IMPORT, ""
            if failed := first_failure(sorted(tests, key=lambda test: self.likeliest_first(test.nodeid))):
                return KILLED, failed
        return SURVIVED, ""

    def judge(self, number: int, swapping: bool) -> Verdict | tuple[()]:
        verdict = forked(self.swapped_in if swapping else self.imported, self.mutants[number])
        if verdict and verdict[0] == KILLED:
            self.last_kill[verdict[1]] = self.last_kill[verdict[1].split("::")[0]] = time.monotonic()
        return (TIMED_OUT, "") if verdict is None else verdict

    def share(self, numbers: list[int], *, swapping: bool) -> None:
        """Try these mutants on every core. Neighbours go together, since one test often kills them all."""
        cores, context = len(os.sched_getaffinity(0)), multiprocessing.get_context("fork")
        with ProcessPoolExecutor(cores, context, self.warm_up if swapping else gc.freeze) as pool:
            verdicts = pool.map(judge, numbers, repeat(swapping), chunksize=10)
            for number, verdict in zip(numbers, verdicts, strict=True):
                if verdict:
                    self.verdicts[number] = verdict
                    if verdict[0] in (SURVIVED, TIMED_OUT):
                        print(f"{verdict[0]}: {self.mutants[number]}", flush=True)

    def pytest_collection(self, session: pytest.Session) -> bool:
        self.session = session
        for file in self.files:
            for test, seconds, lines in forked(self.survey, file):
                self.seconds[test] = seconds
                self.seconds[file] = self.seconds.get(file, 0) + seconds
                for line in lines:
                    self.covering[line].add(test)
        if (controls := (forked(self.imported, None), forked(self.unchanged))) != ((SURVIVED, ""), ()):
            raise AssertionError(f"with no mutant, the tests must pass in any order: {controls}")
        print(f"{len(self.mutants):,} mutants, {len(self.seconds) - len(self.files):,} tests", flush=True)
        swappable = [n for n, mutant in enumerate(self.mutants) if mutant.function and self.tests_of(mutant)]
        self.share(swappable, swapping=True)
        self.share([n for n in range(len(self.mutants)) if n not in self.verdicts], swapping=False)
        return True


TRIAL = Trial()


def judge(number: int, swapping: bool) -> Verdict | tuple[()]:
    """A worker's own copy of the trial does the judging; a bound method would be pickled."""
    return TRIAL.judge(number, swapping)


def main() -> int:
    os.chdir(ROOT)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy's threads would count against the cap on memory
    for library in ("attrs", "cattrs", "jsonschema", "numpy"):
        import_module(library)
    paths = [path for path in MODULES if any(part in str(path) for part in sys.argv[1:] or [""])]
    TRIAL.mutants = [mutant for path in paths for mutant in mutants_of(path)]
    if not TRIAL.mutants:
        sys.exit(f"no module of the rules has any of {sys.argv[1:]} in its path")
    options = ["-sqq", "--tb=no", "-p", "no:cacheprovider", "-k", f"not ({' or '.join(SLOW)})"]
    pytest.main(options, [TRIAL])
    counts = Counter(outcome for outcome, _ in TRIAL.verdicts.values())
    if counts.total() < len(TRIAL.mutants):
        sys.exit("the run did not finish")
    for outcome in (KILLED, AT_IMPORT, TIMED_OUT, SURVIVED):
        print(f"{outcome:>16}: {counts[outcome]:5,} ({counts[outcome] / counts.total():.1%})")
    return counts[KILLED] + counts[AT_IMPORT] < GOAL * counts.total()


if __name__ == "__main__":
    sys.exit(main())
