import pytest

from carcanet.cli import main


@pytest.fixture
def carcanet(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return status, out.splitlines(), err.splitlines()

    return run
