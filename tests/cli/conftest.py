import os
import subprocess
import sys

import pytest

from carcanet.cli import main


@pytest.fixture
def carcanet(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return status, out.splitlines(), err.splitlines()

    return run


@pytest.fixture
def spawn():
    processes = []

    def start(*arguments, hash_seed=0, python=(), **how):
        process = subprocess.Popen(
            [sys.executable, *python, "-m", "carcanet", *map(str, arguments)],
            env={**os.environ, "PYTHONHASHSEED": str(hash_seed), "PYTHONIOENCODING": "utf-8"},
            encoding="utf-8",
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **how},
        )
        processes.append(process)
        return process

    yield start
    for process in processes:
        with process:
            process.kill()
