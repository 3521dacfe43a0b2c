"""Run a command that stops in the middle of a transaction, before one of its queries, until it is told to go on."""

import subprocess
import sys
from contextlib import contextmanager

from tests.build import ROOT


@contextmanager
def paused(query, *arguments, locking=True):
    """Without `locking`, its first attempt does not take turns, so that several can be under way at one crash."""
    command = [sys.executable, "-m", "tests.pausing", query, str(locking), *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        try:
            assert process.stdout.readline() == "paused\n", process.stderr.read()
            yield process
        finally:
            process.kill()


def main(query, locking, *arguments):
    from framelex.cli import program
    from framelex.cypher.driver import Transaction

    stream = Transaction.stream

    def pausing(transaction, name, /, **parameters):
        if name == query:
            Transaction.stream = stream
            print("paused", flush=True)
            sys.stdin.readline()
        return stream(transaction, "align/root" if name == "write/lock" and locking == "False" else name, **parameters)

    Transaction.stream = pausing
    program(arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
