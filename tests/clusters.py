"""A real Dask cluster on loopback."""

import os
import signal

from distributed import LocalCluster


def local_cluster(**options):
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    return LocalCluster(**{"n_workers": 2, "threads_per_worker": 1, "memory_limit": 0, **local, **options})


def kill_busiest_worker(cluster):
    """Gives the address that it had."""
    busiest = max(cluster.scheduler.workers.values(), key=lambda worker: len(worker.processing))
    os.kill(busiest.pid, signal.SIGKILL)
    return busiest.address
