"""Sending a job's chunks to a running Dask scheduler."""

import asyncio
import logging
import pickle
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any, cast
from zlib import crc32

from handrank.cache import is_source_as_loaded, source_files
from handrank.engine.tally import Tally
from handrank.engine.workers.threads import in_order
from handrank.errors import InputError, quoted
from handrank.feedback import option
from handrank.rules.game import Game, compiled

ANSWER_SECONDS = 5
WORKERLESS_SECONDS = 20
_IN_FLIGHT_A_THREAD = 4


def _source_checksum() -> str:
    """Builds between releases share a version number, so this tells them apart."""
    source = b"".join(Path(file).read_bytes() for file in source_files())
    return format(crc32(source.replace(b"\r", b"")), "08x")


VERSIONS = {
    "Python": f"{sys.version_info.major}.{sys.version_info.minor}",
    "handrank": f"{version('handrank')} (source {_source_checksum()})",
}
"""What a worker must share with the client. Any other handrank could give other answers."""


class Cluster:
    """A connection to Dask, which reruns the chunks of a worker that dies."""

    def __init__(self, client: Any, name: str) -> None:
        self._client = client
        self._name = name

    def check_workers(self) -> None:
        """Refuses workers with other versions. `_run_if` checks any that join later."""
        for worker, problem in self._client.run(_check, VERSIONS, on_error="return").items():
            if isinstance(problem, InputError):
                raise InputError(f"{self._name}: {worker}: {problem}")
            if problem:
                raise InputError(
                    f"{self._name}: {worker}: a worker has an older handrank, or none; expected"
                    f" the client's handrank {VERSIONS['handrank']}"
                )

    def send_whole(self, game: Game) -> None:
        """Has an installed plugin sent to workers as code, so they needn't have it installed."""
        import cloudpickle

        kinds = (kind for half in game.halves for kind in type(half.ruleset).__mro__[:-1])
        for name in {kind.__module__ for kind in kinds}:
            package = name.partition(".")[0]
            if package != "handrank" and package in sys.modules:
                cloudpickle.register_pickle_by_value(sys.modules[package])

    def map(self, job: Callable[[Any], Tally], chunks: Iterable[Any]) -> Iterator[Tally]:
        from distributed import KilledWorker

        def submit(chunk: object) -> Callable[[], Tally]:
            future = self._client.submit(_run_if, VERSIONS, sent, pickle.dumps(chunk), pure=False)
            return lambda: self._result(future)

        try:
            in_flight = _IN_FLIGHT_A_THREAD * self._threads(ANSWER_SECONDS)
            # A task holds the job, so that Dask can send it again; scattered data would be lost.
            with warnings.catch_warnings(action="ignore"):
                sent = self._client.submit(bytes, _pickled(job), pure=False)
            yield from in_order(submit, chunks, in_flight)
        except (ImportError, AttributeError, KilledWorker) as error:
            raise InputError(
                f"{self._name}: a worker failed ({error}); expected this version of handrank on"
                " the scheduler and on every worker"
            ) from None
        except (OSError, CancelledError):
            raise InputError(f"{self._name}: the connection to the scheduler was lost") from None

    def _result(self, future: Any) -> Tally:
        while True:
            try:
                tally: Tally = future.result(timeout=ANSWER_SECONDS)
            except TimeoutError:
                self._threads(WORKERLESS_SECONDS)
            else:
                return tally

    def _threads(self, patience: float) -> int:
        try:
            self._client.wait_for_workers(1, timeout=patience)
        except TimeoutError:
            raise InputError(
                f"{self._name}: the scheduler has no workers; start one with: dask worker ADDRESS"
            ) from None
        return max(sum(self._client.nthreads().values()), 1)


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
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
    with ExitStack() as stack:
        # Dask, asyncio and Tornado each log a traceback for a failure that is also raised.
        stack.callback(logging.disable, logging.NOTSET)
        logging.disable()
        try:
            asyncio.run(asyncio.wait_for(_greet(address), ANSWER_SECONDS))
            # Dask's warning of other versions would come before our own, plainer message.
            with warnings.catch_warnings(action="ignore"):
                client = Client(address, timeout=ANSWER_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError):
            raise InputError(
                f"{name}: no scheduler answers; expected an address that `dask scheduler` printed,"
                " such as tcp://127.0.0.1:8786"
            ) from None
        cluster = Cluster(stack.enter_context(client), name)
        cluster.check_workers()
        yield cluster


async def _greet(address: str) -> None:
    """Checks that a scheduler answers. Dask's client would wait for ever on a silent port."""
    from distributed import Security, rpc

    async with rpc(address, connection_args=Security().get_connection_args("client")) as scheduler:
        await scheduler.identity()


def _pickled(job: Callable[[Any], Tally]) -> bytes:
    """Pickles the job with its ruleset's code, since a worker may lack the plugin's files."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, it: object) -> Any:
            if isinstance(it, Game):
                return compiled, (it.ruleset,)
            return super().reducer_override(it)

    Pickler(file := BytesIO()).dump(job)
    return file.getvalue()


def _check(expected: dict[str, str]) -> None:
    """Runs on a worker, and raises an error if its versions are not these."""
    for name, wanted in expected.items():
        if (found := VERSIONS.get(name)) != wanted:
            raise InputError(f"a worker has {name} {found}; expected the client's {name} {wanted}")


def _run_if(expected: dict[str, str], job: bytes, chunk: bytes) -> Tally:
    """Runs a chunk on a worker. It checks first, since unpickling another Python's code can
    crash."""
    _check(expected)
    return _unpickled(job)(pickle.loads(chunk))


@lru_cache(maxsize=2)
def _unpickled(job: bytes) -> Callable[[Any], Tally]:
    try:
        return cast(Callable[[Any], Tally], pickle.loads(job))
    except ModuleNotFoundError as error:
        raise InputError(
            f"the plugin imports {error.name}, which a worker lacks; expected it to be installed on"
            " every worker, or to be beside the plugin's file and off Python's path"
        ) from None
