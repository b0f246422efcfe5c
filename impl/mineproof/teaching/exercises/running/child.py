"""The process that holds a student's code. It is run as a script, and imports no mineproof.

It reads pickled requests and writes a line of JSON for each. The first request loads the student's
file, and each later one calls a function. This process never learns the seed or a wanted answer,
and decides no mark. So code that takes it over can do no more than give answers.
"""

import inspect
import json
import os
import pickle
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from types import FrameType, ModuleType
from typing import Any, BinaryIO, NoReturn

Json = dict[str, Any]
Sources = dict[str, tuple[str, str]]
"""The path and the text of some modules, by name."""

LONGEST_MESSAGE = 300


def become(user: int) -> None:
    """Gives up the rights of root for good."""
    if sys.platform != "win32":
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)


def claim_streams() -> tuple[BinaryIO, BinaryIO]:
    """From here on, what the student prints goes to standard error, and `input` finds nothing."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return streams


class Withheld(type):
    """A name from mineproof. It can be imported and used in a type hint, but not called."""

    def __getattr__(cls, name: str) -> "Withheld":
        if name.startswith("__"):
            raise AttributeError(name)
        return Withheld(f"{cls.__name__}.{name}", (), {})

    def __call__(cls, *_: object, **__: object) -> NoReturn:
        raise ImportError(f"{cls.__name__} is mineproof's own answer, and may not be used")


class Importer:
    """Imports modules that came as text, and stands in for mineproof, installed or not."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_ours = name.partition(".")[0] in (
            "mineproof",
            "mineproof_spec",
            "mineproof_certificates",
        )
        if is_ours or name in self.sources:
            return ModuleSpec(name, self, is_package=is_ours)  # type: ignore[arg-type]
        return None

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in self.sources:
            module.__file__, text = self.sources[module.__name__]
            exec(compile(text, module.__file__, "exec"), vars(module))
        else:
            vars(module)["__getattr__"] = Withheld(module.__name__, (), {}).__getattr__


def load(name: str, sources: Sources, folder: str, user: int | None) -> ModuleType:
    """Imports the student's file, which may import the files beside it."""
    if user is not None:
        become(user)
    with suppress(AttributeError):
        sys.set_int_max_str_digits(0)
    sys.argv[:] = [sources[name][0]]
    sys.path[0] = folder
    importer = Importer(sources)
    sys.meta_path.insert(0, importer)
    spec = importer.find_spec(name)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    importer.exec_module(module)
    return module


def call(function: Callable[..., object], arguments: Json) -> object:
    """Fills the parameters by their names if it knows them all, and otherwise in order.

    Like a solver's, a function may also take the board as one dict, called `instance`.
    """
    values = dict(arguments)
    if "rows" in arguments:
        board = {key: arguments[key] for key in ("rows", "cols")}
        board["clues"] = [list(clue) for clue in arguments["clues"]]
        values |= {"instance": board, "flags": [], "safe": [], "total": None}
    parameters = parameters_of(function)
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    required = [p.name for p in named if p.default is p.empty]
    if required and len(named) == len(parameters) and set(required) <= set(values):
        known = [p for p in named if p.name in values]
        by_place = [p.name for p in known if p.kind != p.KEYWORD_ONLY and p.name in required]
        by_name = {p.name: values[p.name] for p in known if p.name not in by_place}
        return function(*map(values.get, by_place), **by_name)
    if list(arguments)[-1:] == ["mines"] and len(parameters) == len(required) == 2:
        return function(values.get("instance"), values["mines"])
    return function(*arguments.values())


def parameters_of(function: Callable[..., object]) -> list[inspect.Parameter]:
    """There are none to see in some native functions."""
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return []


def as_json(value: object) -> str:
    """Writes sets, generators and NumPy's types as the lists and numbers that they stand for."""

    def plain(item: Any) -> object:
        if hasattr(item, "tolist"):
            return item.tolist()
        if hasattr(item, "__index__"):
            return item.__index__()
        if isinstance(item, Mapping):
            return {str(key): each for key, each in item.items()}
        return list(item) if isinstance(item, Iterable) else f"a {type(item).__name__}"

    return json.dumps(plain(value) if isinstance(value, dict) else value, default=plain)


class StepCounter:
    """Counts each line of Python that runs, and each turn of a loop, but not those of an import."""

    def __init__(self, most: int, replies: BinaryIO) -> None:
        self.steps, self.most, self.replies = 0, most, replies
        self.importing = False

    def enter(self, frame: FrameType, *_: object) -> Any:
        if self.importing:
            return None
        if frame.f_code.co_name == "_find_and_load":
            self.importing = True
            return self.await_import
        return self.count(frame, "call", None)

    def await_import(self, _: FrameType, event: str, __: object) -> Any:
        self.importing = event != "return"
        return self.await_import

    def count(self, frame: FrameType, _: str, __: object) -> Any:
        self.steps += 1
        if self.steps > self.most:
            # The student's code could catch an exception, so the process ends instead.
            place = place_of(traceback.extract_stack(frame))
            send(self.replies, json.dumps({"steps": self.steps, "place": place}))
            os._exit(0)
        return self.count


def answer(function: Any, arguments: Json, most_steps: int | None, replies: BinaryIO) -> str:
    """The reply to one call. A generator does its work as it is written, so that is counted too."""
    if most_steps is None:
        return f'{{"value": {as_json(call(function, arguments))}}}'
    counter = StepCounter(most_steps, replies)
    sys.settrace(counter.enter)
    try:
        value = as_json(call(function, arguments))
    finally:
        sys.settrace(None)
    return f'{{"steps": {counter.steps}, "value": {value}}}'


def place_of(frames: traceback.StackSummary) -> str:
    """The last line that ran in a file of the student's."""
    for frame in reversed(frames):
        if os.path.dirname(frame.filename) == os.path.dirname(sys.argv[0]):
            return f"{os.path.basename(frame.filename)}, line {frame.lineno}: {frame.line}"
    return ""


def describe(error: BaseException) -> str:
    """The reply to a request that raised."""
    place = place_of(traceback.extract_tb(error.__traceback__))
    words = f"{type(error).__name__}: {error}".removesuffix(": ")
    return json.dumps({"error": words[:LONGEST_MESSAGE], "place": place})


def send(replies: BinaryIO, line: str) -> None:
    with suppress(Exception):
        sys.stderr.flush()
    replies.write(line.encode() + b"\n")
    replies.flush()


def serve() -> None:
    """Answers until the grader ends this process."""
    requests, replies = claim_streams()
    module = None
    while True:
        request = pickle.load(requests)
        try:
            if module is None:
                module = load(**request)
                names = [name for name, value in vars(module).items() if callable(value)]
                reply = json.dumps({"value": names})
            else:
                name, arguments, most_steps = request
                reply = answer(getattr(module, name), arguments, most_steps, replies)
        except BaseException as error:
            traceback.clear_frames(error.__traceback__)  # This frees what filled the memory.
            reply = describe(error)
        send(replies, reply)


if __name__ == "__main__":
    serve()
