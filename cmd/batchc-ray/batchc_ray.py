#!/usr/bin/env python3
"""Run a batchc command as shards on Ray.

    batchc_ray.py --address auto --shards 64 --cpus 8 -- batchc compile --resume --out-dir /data/out /data/corpus

Every node must see batchc, the inputs and the output folder at the same paths. A shard whose worker or
process dies is run again; with --resume it then skips what it had finished.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

DONE, FAILED, USAGE = 0, 1, 2
Outcome = tuple[int, Counter[str], bytes]


def run_shard(command: list[str], folder: str, index: int, count: int, cpus: int) -> Outcome:
    """Return the exit status of one shard, its modules counted by status, and what else it printed.

    The report comes through a pipe, so that batchc ends at its next module if this worker is killed.
    """
    flags = [f"--shard={index}/{count}", f"--jobs={cpus}", "--report=-", "--quiet"]
    statuses: Counter[str] = Counter()
    printed = b""
    with subprocess.Popen([*command[:2], *flags, *command[2:]], cwd=folder, stdout=subprocess.PIPE) as process:
        for line in process.stdout or ():
            if status := json.loads(line).get("status"):
                statuses[status] += 1
            else:
                printed += line
    if process.returncode not in (DONE, FAILED, USAGE):
        raise ChildProcessError(f"batchc ended with status {process.returncode}")
    return process.returncode, statuses, printed


def keep_ray_local(home: Path) -> None:
    """Set up the environment of a Ray that talks only to 127.0.0.1. It must come before Ray is imported."""
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # on any system: use the loopback address
    # Even with usage statistics off, Ray asks cloud metadata servers where it runs unless this file tells it.
    (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    os.environ["HOME"] = str(home)


def run_all(options: argparse.Namespace) -> int:
    """Return the worst exit status of the shards."""
    import ray

    if options.address:
        ray.init(address=options.address)
    else:
        ray.init(address="local", include_dashboard=False, object_store_memory=100 << 20, _node_ip_address="127.0.0.1")
    remote = ray.remote(num_cpus=options.cpus, max_retries=options.retries, retry_exceptions=[ChildProcessError])
    shard = remote(run_shard)
    try:
        if not options.address and options.cpus > ray.cluster_resources()["CPU"]:
            print(f"this machine has fewer than {options.cpus} cores", file=sys.stderr)
            return USAGE
        pending = {shard.remote(options.command, os.getcwd(), index, options.shards, options.cpus): index
                   for index in range(options.shards)}
        worst = DONE
        total: Counter[str] = Counter()
        while pending and worst != USAGE:
            [finished], _ = ray.wait(list(pending))
            name = f"shard {pending.pop(finished)}/{options.shards}"
            try:
                status, statuses, printed = ray.get(finished)
                sys.stdout.buffer.write(printed)
                print(f"{name}: exit status {status}; {describe(statuses)}", file=sys.stderr)
            except ray.exceptions.RayError as error:
                status, statuses = FAILED, Counter()
                print(f"{name}: gave up: {error}", file=sys.stderr)
            worst = max(worst, status)
            total += statuses
        print(f"all shards: {describe(total)}", file=sys.stderr)
        return worst
    finally:
        ray.shutdown()


def describe(statuses: Counter[str]) -> str:
    return ", ".join(f"{count} {status}" for status, count in statuses.most_common()) or "no modules"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--address", help="of a Ray cluster, or auto (default: start a Ray on 127.0.0.1)")
    parser.add_argument("--shards", type=int, required=True, help="how many parts to split the input into")
    parser.add_argument("--cpus", type=int, default=1, help="cores for each shard (default: 1)")
    parser.add_argument("--retries", type=int, default=3, help="further attempts at a shard that dies (default: 3)")
    parser.add_argument("command", nargs="+", help="batchc, its subcommand, and their arguments")
    options = parser.parse_args()
    if options.shards < 1 or options.cpus < 1 or options.retries < 0 or len(options.command) < 3:
        parser.error("it needs one or more shards and cores, and a command such as: -- batchc compile ...")
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    with tempfile.TemporaryDirectory() as home:
        if not options.address:
            keep_ray_local(Path(home))
        return run_all(options)


if __name__ == "__main__":
    sys.exit(main())
