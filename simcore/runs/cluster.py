"""Playing chunks on a dask.distributed cluster. Workers need the installed package, and no shared disk."""

import asyncio
import logging
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.machinery import ModuleSpec
from typing import Any

import joblib

from simcore.errors import InputError, RunError
from simcore.runs.job import VERSION
from simcore.runs.plan import Execution

CONNECT_SECONDS = 10
WORKERLESS_SECONDS = 60  # how long a cluster may have no worker before the run gives up
RESUME = "Run the same command again to resume from the finished chunks."


@contextmanager
def cluster_backend(execution: Execution) -> Iterator[Any]:
    """The cluster as a backend for joblib."""
    with _client(execution) as client:
        _check_workers(client)
        backend = _backend(client)
        with _watched(client, backend):
            yield backend


@contextmanager
def _client(execution: Execution) -> Iterator[Any]:
    try:
        from distributed import Client, LocalCluster
    except ImportError:
        raise InputError("The dask backend needs dask: pip install dask distributed") from None
    with ExitStack() as stack:
        logger = logging.getLogger("distributed")
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL)  # its tracebacks would bury our one message
        if not execution.scheduler:
            # A new worker would run the user's script again, unless that passes for a package's __main__.
            script = sys.modules["__main__"]
            stack.callback(setattr, script, "__spec__", getattr(script, "__spec__", None))
            script.__spec__ = ModuleSpec("__main__", None)
        scheduler = execution.scheduler or stack.enter_context(
            LocalCluster(
                n_workers=execution.jobs or joblib.cpu_count(),
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                silence_logs=logging.CRITICAL,
            )
        )
        try:
            client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            message = f"No dask scheduler answers at {scheduler}. Start one, or correct --scheduler."
            raise RunError(message) from error
        yield stack.enter_context(client)


def _check_workers(client: Any) -> None:
    def version() -> str:  # nested, so that it travels by value and runs on a worker without simcore
        try:
            from simcore.runs.job import VERSION
        except ImportError:
            return "no simcore"
        return VERSION

    try:
        client.wait_for_workers(1, timeout=WORKERLESS_SECONDS)
    except TimeoutError:
        raise RunError("The dask cluster has no workers. Start some with `dask worker ADDRESS`.") from None
    for address, found in client.run(version, on_error="ignore").items():
        if found != VERSION:
            raise RunError(
                f"The worker at {address} has {found}, but this run needs {VERSION}. "
                "Install the same version on every worker."
            )


def _backend(client: Any) -> Any:
    from joblib._dask import DaskDistributedBackend

    class Backend(DaskDistributedBackend):
        """joblib's own, but that it waits for ever on a task that dask has given up."""

        def effective_n_jobs(self, n_jobs: int) -> int:
            return max(2, sum(self.client.nthreads().values()))  # at 1, joblib would play in the client

        async def _collect(self) -> None:
            while self._continue:
                async for future, result in self.waiting_futures:
                    if future.status == "finished" and future in self._callbacks:
                        self._results.pop(future).set_result(result)
                        self._callbacks.pop(future)(result)
                    else:
                        why = type(result[1] if future.status == "error" else result).__name__
                        self.fail(f"The dask cluster gave up on a chunk ({why}).")
                await asyncio.sleep(0.01)

        def fail(self, message: str) -> None:
            while self._callbacks:
                self._callbacks.popitem()[1](RunError(f"{message} {RESUME}"))

        def retrieve_result_callback(self, out: Any) -> Any:
            if isinstance(out, RunError):
                raise out
            return super().retrieve_result_callback(out)

    return Backend(client=client)


@contextmanager
def _watched(client: Any, backend: Any) -> Iterator[None]:
    """End the run if the scheduler goes, or all the workers do and none comes."""
    done = threading.Event()

    def watch() -> None:
        last_seen = time.monotonic()
        while not done.wait(1):
            try:
                if client.nthreads():
                    last_seen = time.monotonic()
            except Exception:
                backend.fail("The dask scheduler stopped answering.")
            if time.monotonic() - last_seen > WORKERLESS_SECONDS:
                backend.fail("The dask cluster has lost all its workers.")

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
