import json
import subprocess

import pytest


@pytest.fixture(scope="session")
def command():
    """Runs the `grundy` on the PATH, and gives its JSON."""

    def run(*arguments):
        words = ["grundy", *map(str, arguments), "--format", "json"]
        printed = subprocess.run(words, capture_output=True, check=True).stdout
        return json.loads(printed) if printed else None

    return run
