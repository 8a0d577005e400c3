"""Looks for lost games and results under faults."""

import argparse
import sys

from kills import kill_real_servers
from planted_bugs import plant_bugs
from simulations import KINDS, run_fresh_seeds, run_one_seed


def main() -> bool:
    parser = argparse.ArgumentParser(prog="scripts/torture", description=__doc__)
    parser.add_argument("--seconds", type=float, default=600, help="to simulate fresh seeds for (%(default)s)")
    parser.add_argument("--nodes", type=int, choices=KINDS, help="simulate only one node, or only three")
    way = parser.add_mutually_exclusive_group()
    way.add_argument("--seed", type=int, help="repeat one simulation")
    way.add_argument("--stories", type=int, nargs="?", const=100_000, metavar="N",
                     help="tell only stories of a class's room, this many (%(const)s)")
    way.add_argument("--plant-bugs", action="store_true", help="check that the simulation catches seven known bugs")
    way.add_argument("--kills", type=int, metavar="N", help="send SIGKILL to real servers this many times")
    arguments = parser.parse_args()
    sizes = [arguments.nodes] if arguments.nodes else list(KINDS)
    if arguments.plant_bugs:
        return plant_bugs()
    if arguments.kills:
        return kill_real_servers(arguments.kills)
    if arguments.seed is not None:
        return run_one_seed(arguments.seed, sizes)
    return run_fresh_seeds(arguments.seconds, sizes, arguments.stories)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
