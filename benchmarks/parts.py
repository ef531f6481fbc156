"""Choosing a benchmark's parts on its command line."""

import argparse


def add_parts(parser, names):
    """As `parts`: those that are named, or else all."""

    def known(name):
        if name not in names:
            raise argparse.ArgumentTypeError(f"there is no part {name}: choose from {', '.join(names)}")
        return name

    words = f"{', '.join(names)}; by default all"
    parser.add_argument("parts", nargs="*", type=known, default=list(names), metavar="PART", help=words)
