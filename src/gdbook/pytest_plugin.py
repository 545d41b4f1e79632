"""`pytest --answers FILE`. Every run of pytest loads this, so it imports nothing until asked."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("gdbook")
    group.addoption(
        "--answers",
        action="append",
        metavar="FILE",
        help="check your answers to the exercises of the book, and run no other test",
    )
    group.addoption(
        "--answers-timeout",
        type=float,
        default=10,
        metavar="SECONDS",
        help="how long one statement of the file, or one answer, may take (default: 10)",
    )


def pytest_configure(config: pytest.Config) -> None:
    if names := config.getoption("answers"):
        from gdbook.answers.checking import Checker

        if not 0 < (seconds := config.getoption("answers_timeout")) < 10**6:
            raise pytest.UsageError("--answers-timeout must be a positive number of seconds")
        folder = config.invocation_params.dir
        paths = dict.fromkeys((folder / Path(name).expanduser()).resolve() for name in names)
        config.pluginmanager.register(Checker(list(paths), seconds))
        config.args[:] = []
        config.option.reportchars = "N"  # each failure is told once, and blanks are only counted
