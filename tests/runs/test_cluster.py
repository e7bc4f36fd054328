"""The dask backend, on a real scheduler and worker processes on loopback."""

import os

import pytest
from distributed import Client, LocalCluster

import simcore
from simcore.kit import strategy


def make_cluster(workers, **options):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        silence_logs=50,
        **options,
    )


@pytest.fixture(scope="module")
def cluster(pig):
    with make_cluster(2) as made:
        yield made


def on(cluster):
    return {"backend": "dask", "scheduler": cluster.scheduler_address}


def test_a_game_in_a_folder_travels_with_the_job(cluster, tmp_path):
    simcore.init(tmp_path, new_game=True)
    options = {"strategies": "money,money_draw", "games": 500}
    assert simcore.run(tmp_path, **options, **on(cluster)).digest == simcore.run(tmp_path, **options).digest


def test_tables_and_strategies_travel_with_the_job(cluster, tmp_path):
    table, source = tmp_path / "cards.csv", tmp_path / "own.py"
    table.write_text("name,cost,copies,effect,order,amount\nSpring,2,9,income,,2\nPrize,3,9,points,,1\n")
    source.write_text(
        "from simcore.kit import *\n@strategy('why-humans-why')\n"
        "def own(view, actions, weights, rng, memory):\n"
        "    return actions[below(rng, min(2, len(actions)))]\n"
    )
    options = {
        "rules": simcore.load_rules("why-humans-why", changes={"abilities": str(table)}),
        "strategies": [simcore.load_strategy("why-humans-why", str(source)), "balanced"],
        "games": 500,
    }
    table.unlink()
    source.unlink()
    assert (
        simcore.run("why-humans-why", **options, **on(cluster)).digest
        == simcore.run("why-humans-why", **options).digest
    )


def dies(marker, always):
    @strategy("pig", compiled=False)
    def fragile(view, actions, weights, rng, memory):
        if view.turn == 20 and os.getpid() != home and (always or not marker.exists()):
            marker.touch()
            os._exit(9)
        return actions[view.at_risk > 15]

    home = os.getpid()
    return fragile


def test_a_worker_killed_midway_changes_nothing(pig, cluster, tmp_path):
    options = {"games": 200, "strategies": dies(tmp_path / "died", always=False)}
    assert simcore.run(pig, **options, **on(cluster)).digest == simcore.run(pig, **options).digest
    assert (tmp_path / "died").exists()


def test_a_chunk_that_dask_gives_up_ends_the_run_and_one_thread_is_still_the_cluster(pig, tmp_path):
    given_up = pytest.raises(simcore.RunError, match="gave up on a chunk")
    with make_cluster(1, scheduler_kwargs={"allowed_failures": 0}) as small, given_up:
        simcore.run(pig, games=100, strategies=dies(tmp_path / "died", always=True), **on(small))


def test_a_worker_with_another_version_is_refused(pig, cluster):
    def set_version(version):
        import simcore.runs.job

        before, simcore.runs.job.VERSION = simcore.runs.job.VERSION, version
        return before

    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2)
        worker = [next(iter(client.nthreads()))]
        (before,) = client.run(set_version, "simcore 0.0.1", workers=worker).values()
        with pytest.raises(simcore.RunError, match=r"has simcore 0.0.1, but this run needs"):
            simcore.run(pig, games=100, **on(cluster))
        client.run(set_version, before, workers=worker)
