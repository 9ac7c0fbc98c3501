import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def home(tmp_path_factory):
    os.environ["UR_HOME"] = str(tmp_path_factory.mktemp("data"))
