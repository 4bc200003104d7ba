"""Fixtures for the tests of the Python bot. See scripts/test-python-bot."""

import pytest

from programs import ROOT


@pytest.fixture
def python(start):
    """Starts a script with the Python that has pycapnp."""
    return lambda *arguments: start(ROOT / "build/pycapnp/bin/python", "-Bu", *arguments)


@pytest.fixture
def python_bot(python):
    def python_bot(port, *options, script=ROOT / "proto/python/bot.py"):
        return python(script, "127.0.0.1", "--port", port, *options)

    return python_bot
