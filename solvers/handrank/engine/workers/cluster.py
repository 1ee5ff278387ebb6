"""Sends the pieces of a job, its *chunks*, to the workers of a running Dask scheduler.

The work to do is pickled once, with the code of any plugin, and each chunk is a small task that
refers to it. A cluster must give the same answer as one machine, so a worker is refused unless it
has the client's version of Python and the very same source of handrank.

Dask is an optional extra, so it is imported only inside the functions that need it.
"""

import asyncio
import logging
import pickle
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from handrank.cache import is_source_as_loaded, source_files
from handrank.engine.workers.threads import results_in_order
from handrank.errors import InputError, quoted
from handrank.feedback import option
from handrank.rules.game import Game, compile_game

ANSWER_SECONDS = 5
"""How long to wait for the scheduler to answer, or for it to have its first worker."""
WORKERLESS_SECONDS = 20
"""How long a running job waits for a new worker, if all its workers have gone."""
_IN_FLIGHT_PER_THREAD = 4
"""How many chunks are sent ahead for each thread of the workers, to hide the network's delay."""

T = TypeVar("T")


def _source_checksum() -> str:
    """Returns a checksum of handrank's source, since builds between releases share a version."""
    source = b"".join(Path(file).read_bytes() for file in source_files())
    without_windows_line_ends = source.replace(b"\r", b"")
    return format(crc32(without_windows_line_ends), "08x")


VERSIONS = {
    "Python": f"{sys.version_info.major}.{sys.version_info.minor}",
    "handrank": f"{version('handrank')} (source {_source_checksum()})",
}
"""What a worker must share with the client. Any other handrank could give other answers."""


@contextmanager
def cluster_connection(address: str) -> Iterator["Cluster"]:
    """Connects to the scheduler at this address, and checks its workers, for a `with` statement."""
    name = f"{option('cluster')} {quoted(address)}"
    if not is_source_as_loaded():  # `VERSIONS` would describe other code than is running.
        raise InputError(f"{name}: handrank has changed since this program began; start it again")
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "a cluster needs the extra 'cluster'; in handrank's folder, run: uv tool install"
            " '.[cluster]' (or, in a virtual environment, pip install '.[cluster]')"
        ) from None

    with _without_logging():
        try:
            asyncio.run(asyncio.wait_for(_greet_scheduler(address), ANSWER_SECONDS))
            # Dask's warning of other versions would come before our own, plainer message.
            with warnings.catch_warnings(action="ignore"):
                client = Client(address, timeout=ANSWER_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError):
            raise InputError(
                f"{name}: no scheduler answers; expected an address that `dask scheduler` printed,"
                " such as tcp://127.0.0.1:8786"
            ) from None
        with client:
            cluster = Cluster(client, name)
            cluster.check_workers()
            yield cluster


@contextmanager
def _without_logging() -> Iterator[None]:
    """Turns logging off. Dask, asyncio and Tornado each log a failure that is also raised."""
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


async def _greet_scheduler(address: str) -> None:
    """Checks that a scheduler answers. Dask's client would wait for ever on a silent port."""
    from distributed import Security, rpc

    async with rpc(address, connection_args=Security().get_connection_args("client")) as scheduler:
        await scheduler.identity()


class Cluster:
    """A connection to a Dask scheduler, which runs a chunk again if its worker dies."""

    def __init__(self, client: Any, name: str) -> None:
        """`client` is a `distributed.Client`, and `name` begins each error message."""
        self._client = client
        self._name = name

    def check_workers(self) -> None:
        """Raises an error if a worker has other versions. One that joins later checks itself."""
        # Each worker's result is None, or else the exception that it raised.
        problems = self._client.run(_check, VERSIONS, on_error="return")
        for worker, problem in problems.items():
            if isinstance(problem, InputError):
                raise InputError(f"{self._name}: {worker}: {problem}")
            if problem:  # The worker could not even import `_check`.
                raise InputError(
                    f"{self._name}: {worker}: a worker has an older handrank, or none; expected"
                    f" the client's handrank {VERSIONS['handrank']}"
                )

    def register_plugin_code(self, game: Game) -> None:
        """Tells cloudpickle to include a plugin's code whenever it pickles this game's work.

        Workers then needn't have the plugin installed. This covers every package, other than
        handrank, that defines the game's ruleset (one for each half of a split pot) or a base class
        of it.
        """
        import cloudpickle

        classes = [base for half in game.halves for base in type(half.ruleset).__mro__]
        packages = {base.__module__.partition(".")[0] for base in classes if base is not object}
        for package in packages:
            if package != "handrank" and package in sys.modules:
                cloudpickle.register_pickle_by_value(sys.modules[package])

    def map(self, work: Callable[[Any], T], chunks: Iterable[Any]) -> Iterator[T]:
        """Yields `work(chunk)` for each chunk in order, as the workers compute them."""
        from distributed import KilledWorker

        try:
            yield from self._run_chunks(work, chunks)
        except (ImportError, AttributeError, KilledWorker) as error:
            raise InputError(
                f"{self._name}: a worker failed ({error}); expected this version of handrank on"
                " the scheduler and on every worker"
            ) from None
        except (OSError, CancelledError):
            raise InputError(f"{self._name}: the connection to the scheduler was lost") from None

    def _run_chunks(self, work: Callable[[Any], T], chunks: Iterable[Any]) -> Iterator[T]:
        """Does the work of `map`, and lets Dask's own errors through."""
        in_flight = _IN_FLIGHT_PER_THREAD * self.thread_count()
        # The pickled work is sent as a task that just returns it, since Dask can run a task again
        # if a worker dies, whereas data from `scatter` would be lost. Dask's warning that the task
        # is large is therefore ignored.
        with warnings.catch_warnings(action="ignore"):
            sent_work = self._client.submit(bytes, _pickle_work(work), pure=False)

        def submit(chunk: object) -> Callable[[], T]:
            sent_chunk = pickle.dumps(chunk)
            future = self._client.submit(_run_if, VERSIONS, sent_work, sent_chunk, pure=False)
            return lambda: self._wait_for_result(future)

        yield from results_in_order(submit, chunks, in_flight)

    def _wait_for_result(self, future: Any) -> Any:
        """Returns a chunk's result, however long it takes, unless the cluster loses its workers."""
        while True:
            try:
                return future.result(timeout=ANSWER_SECONDS)
            except TimeoutError:
                self._wait_for_threads(WORKERLESS_SECONDS)

    def thread_count(self) -> int:
        """Returns how many threads the workers have now."""
        return self._wait_for_threads(ANSWER_SECONDS)

    def _wait_for_threads(self, seconds: float) -> int:
        """Returns how many threads the workers have. Raises an error if none comes in time."""
        try:
            self._client.wait_for_workers(1, timeout=seconds)
        except TimeoutError:
            raise InputError(
                f"{self._name}: the scheduler has no workers; start one with: dask worker ADDRESS"
            ) from None
        return max(sum(self._client.nthreads().values()), 1)


def _pickle_work(work: Callable[[Any], object]) -> bytes:
    """Pickles the work with its ruleset's code, since a worker may lack the plugin's files."""
    import cloudpickle

    class GamePickler(cloudpickle.Pickler):  # type: ignore[misc]
        """Sends only a game's ruleset, without its caches. The worker compiles it again."""

        def reducer_override(self, value: object) -> Any:
            if isinstance(value, Game):
                return compile_game, (value.ruleset,)
            return super().reducer_override(value)

    file = BytesIO()
    GamePickler(file).dump(work)
    return file.getvalue()


# The rest runs on the workers. They find `_check` and `_run_if` by name in their own handrank, so
# those two must keep their names for a worker of another release to say which version it has.


def _check(expected_versions: dict[str, str]) -> None:
    """Raises an error if this worker's versions are not the client's."""
    for name, expected in expected_versions.items():
        actual = VERSIONS.get(name)
        if actual != expected:
            raise InputError(
                f"a worker has {name} {actual}; expected the client's {name} {expected}"
            )


def _run_if(expected_versions: dict[str, str], work: bytes, chunk: bytes) -> object:
    """Runs pickled work on a pickled chunk, if this worker has the client's versions.

    The check comes first, since unpickling code from another version of Python can crash.
    """
    _check(expected_versions)
    return _unpickle_work(work)(pickle.loads(chunk))


@lru_cache(maxsize=2)
def _unpickle_work(work: bytes) -> Callable[[Any], object]:
    """Returns the function that `_pickle_work` sent. It is kept for the job's other chunks."""
    try:
        return cast(Callable[[Any], object], pickle.loads(work))
    except ModuleNotFoundError as error:
        raise InputError(
            f"the plugin imports {error.name}, which a worker lacks; expected it to be installed on"
            " every worker, or to be beside the plugin's file and off Python's path"
        ) from None
