"""Compiles Lean modules in a temporary folder, and caches those that ship with mineproof.

The shipped sources may lie in a read-only place, and each task needs only some of them. So each
module is cached alone, as a zip file named by a hash of Lean's build, its source and its imports.
An entry appears by one rename, so an interrupted or concurrent run cannot leave half of one.
"""

import hashlib
import os
import re
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import mineproof_lean
from mineproof.audit.toolchain import Finished, Lean, run
from mineproof.base.deadline import Progress
from mineproof.errors import InternalFault

SOURCES = Path(mineproof_lean.__file__).parent
OPTIONS = ("-DautoImplicit=false", "--threads=1", "--tstack=262144")
"""With `autoImplicit` on, a misspelt name would quietly become a variable."""
MOST_BUILDS = 3
"""How many modules are compiled at once. Each takes about a gigabyte."""
MOST_WAITING_BUILDS = 8

NAME = r"(?:«[^»]*»|[\w'!?.])+"
HEADER_ITEM = re.compile(
    rf"\s+|--.*|(?:module|prelude|public|meta)\b|import\s+(?:all\s+)?(?P<module>{NAME})"
)
COMMENT_MARK = re.compile(r"/-|-/")


class BuildFailed(InternalFault):
    """A module that ships with mineproof does not compile."""


def imports(source: str) -> list[str]:
    """The modules that a source names in its header."""
    found, at = [], 0
    while True:
        if source.startswith("/-", at):
            at = end_of_comment(source, at)
        elif item := HEADER_ITEM.match(source, at):
            found.append(item["module"])
            at = item.end()
        else:
            return list(filter(None, found))


def end_of_comment(source: str, start: int) -> int:
    """Where the block comment that opens at `start` ends. Lean's comments nest."""
    depth = 0
    for mark in COMMENT_MARK.finditer(source, start):
        depth += 1 if mark[0] == "/-" else -1
        if depth == 0:
            return mark.end()
    return len(source)


def source_path(root: Path, module: str) -> Path:
    """Where a module's source lies under a root."""
    *folders, name = (part.strip("«»") for part in re.findall(r"«[^»]*»|[^.]+", module) or [""])
    return root.joinpath(*folders, f"{name}.lean")


def cache_folder() -> Path:
    """`MINEPROOF_CACHE`, or else the user's usual place for caches."""
    if chosen := os.environ.get("MINEPROOF_CACHE"):
        return Path(chosen).expanduser()
    usual = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(usual or "~/.cache").expanduser() / "mineproof"


@contextmanager
def turn_to_build(entry: Path) -> Iterator[None]:
    """Waits while another run builds the same entry. The lock only saves work."""
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        lock = entry.with_suffix(".lock").open("ab")
    except OSError:
        yield
        return
    with lock:
        with suppress(OSError):
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)  # It gives up after ten seconds.
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX)
        yield


class Workspace:
    """One root for every module of a run: Lean reads only the first root that has a prefix."""

    def __init__(self, lean: Lean, root: Path, progress: Progress | None = None) -> None:
        self.lean, self.root = lean, root
        self.progress = progress or (lambda _: None)
        self.libraries: list[str] = []
        """More roots of compiled modules, such as those of a Lake project."""
        self._keys: dict[str, str] = {}
        self._turns = threading.Semaphore(min(os.cpu_count() or 1, MOST_BUILDS))

    def run(
        self, *arguments: str, options: Sequence[str] = (), seconds: float | None = None
    ) -> Finished:
        """Runs Lean here."""
        search_path = os.pathsep.join([str(self.root), *self.libraries])
        command = [str(self.lean.program), *OPTIONS, *options, *arguments]
        return run(command, folder=self.root, variables={"LEAN_PATH": search_path}, seconds=seconds)

    def compile(
        self, module: str, source: str, *, options: Sequence[str] = (), seconds: float | None = None
    ) -> Finished:
        """Compiles a source as a module that later ones can import."""
        path = source_path(self.root, module)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source.encode())
        inside = path.relative_to(self.root)
        compiled = inside.with_suffix(".olean")
        done = self.run("-o", str(compiled), str(inside), options=options, seconds=seconds)
        if done.status == 0 and not (self.root / compiled).exists():
            return Finished(1, f"{inside}: Lean stopped before the end of the file")
        return done

    def provide(self, *modules: str, sources: Mapping[str, str] | None = None) -> None:
        """Puts shipped modules and their imports here, compiled, building a few at a time.

        `sources` gives the text of the modules that ship with no file.
        """
        jobs: dict[str, Future[None]] = {}

        def plan(module: str) -> str:
            if module not in self._keys:
                given = (sources or {}).get(module)
                source = given or source_path(SOURCES, module).read_text(encoding="utf-8")
                shipped = [name for name in imports(source) if source_path(SOURCES, name).is_file()]
                parts = [self.lean.identity, module, source, *map(plan, shipped)]
                key = self._keys[module] = hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
                awaited = [jobs[name] for name in shipped if name in jobs]
                jobs[module] = pool.submit(self._supply, module, source, key, awaited)
            return self._keys[module]

        # A job waits only for jobs that were submitted before it, so the pool cannot deadlock.
        pool = ThreadPoolExecutor(MOST_WAITING_BUILDS)
        try:
            for module in modules:
                plan(module)
            for job in jobs.values():
                job.result()
        except BaseException:
            self._keys = {name: key for name, key in self._keys.items() if name not in jobs}
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    def _supply(self, module: str, source: str, key: str, awaited: Sequence[Future[None]]) -> None:
        for job in awaited:
            job.result()
        entry = cache_folder() / f"lean-{self.lean.version}" / f"{module}-{key}.zip"
        with self._turns, turn_to_build(entry):
            source_path(self.root, module).parent.mkdir(parents=True, exist_ok=True)
            if not self._restore(entry):
                self._build(module, source, entry)

    def _restore(self, entry: Path) -> bool:
        try:
            with ZipFile(entry) as archive:
                archive.extractall(self.root)
        except (OSError, BadZipFile):
            return False
        return True

    def _build(self, module: str, source: str, entry: Path) -> None:
        self.progress(f"compiling {module}, once")
        done = self.compile(module, source)
        if done.status != 0:
            raise BuildFailed(f"Lean {self.lean.version} refuses {module}:\n{done.output}")
        path = source_path(self.root, module)
        partial = entry.with_suffix(f".{os.getpid()}.part")
        with suppress(OSError):  # a cache that cannot be written costs time, and nothing else
            try:
                with ZipFile(partial, "w") as archive:
                    for made in path.parent.glob(f"{path.stem}.*"):
                        archive.write(made, made.relative_to(self.root))
                partial.replace(entry)
            finally:
                partial.unlink(missing_ok=True)


@contextmanager
def workspace(lean: Lean, progress: Progress | None = None) -> Iterator[Workspace]:
    """A workspace that is removed afterwards."""
    with tempfile.TemporaryDirectory(prefix="mineproof-", ignore_cleanup_errors=True) as folder:
        yield Workspace(lean, Path(folder).resolve(), progress)
