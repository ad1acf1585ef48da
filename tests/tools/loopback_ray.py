"""Runs a one-node Ray cluster until standard input closes, and prints its address."""

import os
import sys

# With clusters off, Ray binds to loopback, and does not probe a public address to learn its own.
ENVIRONMENT = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}


def serve(folder):
    os.environ.update(ENVIRONMENT)
    import ray
    from ray._private.node import Node

    # Even with the dashboard and usage statistics off, this process starts and asks for cloud metadata.
    assert callable(Node.start_api_server)
    Node.start_api_server = lambda *_, **__: None
    context = ray.init(
        address="local",
        num_cpus=2,
        num_gpus=0,
        resources={"TPU": 0},
        include_dashboard=False,
        object_store_memory=80 << 20,
        _temp_dir=folder,
    )
    print(context.address_info["address"], flush=True)
    sys.stdin.read()
    ray.shutdown()


if __name__ == "__main__":
    serve(sys.argv[1])
