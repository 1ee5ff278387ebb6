"""Sending a job's chunks to a running Dask scheduler."""

import asyncio
import logging
import pickle
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from typing import Any

from handrank.engine.tally import Tally
from handrank.engine.workers import in_order
from handrank.errors import InputError, quoted
from handrank.rules.ruleset import Ruleset

ANSWER_SECONDS = 5
WORKERLESS_SECONDS = 20
_IN_FLIGHT_A_THREAD = 4


class Cluster:
    """Dask runs again the chunks of a worker that dies. `client` is its `Client`."""

    def __init__(self, client: Any, name: str) -> None:
        self._client = client
        self._name = name

    def send_whole(self, ruleset: Ruleset) -> None:
        """Makes an installed plugin travel as its code, not its name, as a plugin's file does."""
        import cloudpickle

        for name in {
            kind.__module__ for half in ruleset.halves for kind in type(half).__mro__[:-1]
        }:
            package = name.partition(".")[0]
            if package != "handrank" and package in sys.modules:
                cloudpickle.register_pickle_by_value(sys.modules[package])

    def map(self, job: Callable[[Any], Tally], chunks: Iterable[Any]) -> Iterator[Tally]:
        import cloudpickle
        from distributed import KilledWorker

        def submit(chunk: object) -> Callable[[], Tally]:
            future = self._client.submit(_run, loaded, pickle.dumps(chunk), pure=False)
            return lambda: self._result(future)

        try:
            in_flight = _IN_FLIGHT_A_THREAD * self._threads(ANSWER_SECONDS)
            # A task makes the job, so that Dask can make it again; scattered data would be lost.
            with warnings.catch_warnings(action="ignore"):
                loaded = self._client.submit(pickle.loads, cloudpickle.dumps(job), pure=False)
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
    name = f"--cluster {quoted(address)}"
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "--cluster needs the extra 'cluster'; in handrank's folder, run: pip install"
            " '.[cluster]'"
        ) from None
    with ExitStack() as stack:
        # Dask, asyncio and Tornado each log a traceback for a failure that is also raised.
        stack.callback(logging.disable, logging.NOTSET)
        logging.disable()
        try:
            asyncio.run(asyncio.wait_for(_greet(address), ANSWER_SECONDS))
            client = Client(address, timeout=ANSWER_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError):
            raise InputError(
                f"{name}: no scheduler answers; expected an address that `dask scheduler` printed,"
                " such as tcp://127.0.0.1:8786"
            ) from None
        yield Cluster(stack.enter_context(client), name)


async def _greet(address: str) -> None:
    """A client would wait for ever on a port that accepts it, and then says nothing."""
    from distributed import Security, rpc

    async with rpc(address, connection_args=Security().get_connection_args("client")) as scheduler:
        await scheduler.identity()


def _run(job: Callable[[Any], Tally], chunk: bytes) -> Tally:
    """The chunk travels as bytes, or Dask would search it for tasks."""
    return job(pickle.loads(chunk))
