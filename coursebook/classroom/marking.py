"""Score many notebooks side by side, keeping each result so that a later run can skip it."""

import hashlib
import json
import multiprocessing
import os
import signal
import tempfile
import threading
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from coursebook import grading
from coursebook import notebook as nb
from coursebook.errors import CourseError
from coursebook.grading.launch import Launcher, PlainLauncher
from coursebook.grading.runner import Mark, Result, score
from coursebook.grading.sandbox import SandboxLauncher
from coursebook.homework import Homework
from coursebook.kernels import installed_libraries


@dataclass(frozen=True)
class Marker:
    homework: Homework
    language: str
    seconds: float
    isolated: bool
    private: tuple[Path, ...]  # what a sandbox must hide, wherever it lies
    results: Path

    def saved(self, code: Path) -> Result | None:
        try:
            record = json.loads(self._record(code).read_bytes())
            return Result([Mark(**mark) for mark in record["marks"]], record["notes"])
        except (FileNotFoundError, ValueError):  # a run that was cut off can leave half a file
            return None

    def mark_all(self, codes: Collection[Path], jobs: int) -> Iterator[tuple[Path, Result | str]]:
        """Each notebook's result as it arrives, or else why there is none."""
        if not codes:
            return
        self.results.mkdir(parents=True, exist_ok=True)
        context = multiprocessing.get_context("spawn")
        with context.Pool(min(jobs, len(codes)), _start_worker, [self]) as pool:
            for code, result in pool.imap_unordered(_mark, codes):
                if isinstance(result, Result):
                    self._record(code).write_text(json.dumps(asdict(result)), "utf-8")
                yield code, result

    def _record(self, code: Path) -> Path:
        return self.results / f"{self._conditions}-{code.name[:32]}.json"

    @cached_property
    def _conditions(self) -> str:
        """A digest of everything but the student's code that a result depends on."""
        cells = [(c.source, c.metadata) for c in nb.code_cells(self.homework.notebook)]
        engine = [path.read_bytes() for path in sorted(Path(grading.__file__).parent.glob("*.py"))]
        settings = (self.language, self.seconds, self.isolated, installed_libraries())
        everything = repr((cells, self.homework.course.helpers(), engine, settings))
        return hashlib.sha256(everything.encode(errors="replace")).hexdigest()[:12]


_marker: Marker
_sandbox: SandboxLauncher | None = None


def _start_worker(marker: Marker) -> None:
    global _marker, _sandbox
    _marker = marker
    if marker.isolated:
        _sandbox = SandboxLauncher(marker.homework.course.root / "utils", marker.private)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends the pool
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _mark(code: Path) -> tuple[Path, Result | str]:
    homework = _marker.homework
    with tempfile.TemporaryDirectory(dir=code.parent, ignore_cleanup_errors=True) as folder:
        launcher: Launcher = _sandbox or PlainLauncher(Path(folder), homework.course.root)
        try:
            notebook = nb.read_notebook(code)
            result = score(notebook, homework.notebook, launcher, _marker.language, _marker.seconds)
        except CourseError as error:
            return code, str(error)
        except Exception as error:  # one notebook must never stop the class
            return code, f"{type(error).__name__}: {error}"
    return code, result
