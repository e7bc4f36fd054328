"""Long runs in a real kernel: progress, interrupts, and a workbench that leaves the kernel free."""

import pytest
from jupyter_client.manager import start_new_kernel

PATIENCE = 300  # seconds. The runs here would take days, so no limit needs to be tight.
ENDLESS = "'evolution', strategies='random', games=10**10, chunk_size=1 << 20"


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    manager, client = start_new_kernel(startup_timeout=PATIENCE, cwd=str(tmp_path_factory.mktemp("kernel")))
    execute(client, "import simcore, threading, time")
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def execute(client, code):
    reply = client.execute_interactive(code, timeout=PATIENCE, output_hook=lambda message: None)["content"]
    assert reply["status"] == "ok", reply.get("evalue")


@pytest.mark.parametrize("call", [f"run({ENDLESS}, jobs=1)", f"traits({ENDLESS}, jobs=2)"])
def test_a_long_run_shows_progress_and_an_interrupt_ends_it(kernel, call):
    manager, client = kernel
    bars, errors = [], []

    def watch(message):
        if message["msg_type"] == "error":
            errors.append(message["content"]["ename"])
        elif message["msg_type"] in ("display_data", "update_display_data"):
            bars.append(message["content"]["data"]["text/html"])
            if len(bars) == 3:
                manager.interrupt_kernel()

    client.execute_interactive(f"simcore.{call}", timeout=PATIENCE, output_hook=watch, stop_on_error=False)
    assert errors == ["KeyboardInterrupt"]
    assert "<progress" in bars[0] and "of 10,000,000,000" in bars[2] and bars[2] != bars[0]
    assert bars[-1] == ""
    # A thread that played on would go on using the processor.
    execute(client, "time.sleep(1); used = time.process_time(); time.sleep(1)")
    execute(client, "assert time.process_time() - used < 0.1")
    execute(client, "assert simcore.run('evolution', strategies='random', games=50).games == 50")


def test_cells_run_while_a_workbench_plays(kernel):
    _, client = kernel
    execute(client, f"bench = simcore.workbench({ENDLESS}, jobs=1); bench.move(need=3); bench")
    execute(client, "while bench.to_polars().is_empty(): time.sleep(0.05)")
    execute(client, "assert simcore.run('evolution', strategies='random', games=50).games == 50")
    execute(client, "assert not bench.wait(0); bench.close()")
    execute(client, "assert not [each for each in threading.enumerate() if 'simcore' in each.name]")


@pytest.mark.parametrize(
    "typed, offered",
    [
        ("simcore.cos", "costs"),
        ("simcore.costs(rel", "relative_tolerance="),
        ("simcore.costs(chu", "chunk_size="),
    ],
)
def test_completion_offers_a_questions_own_options_and_the_shared_ones(kernel, typed, offered):
    _, client = kernel
    matches = client.complete(typed, reply=True, timeout=PATIENCE)["content"]["matches"]
    assert offered in [match.removeprefix("simcore.") for match in matches]
