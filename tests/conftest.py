import os
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent
CORPUS = Path(os.environ.get("CORPUS", ROOT.parent / "shared" / "corpus"))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own home and working folder, and no way to reach a real model."""
    for name in list(os.environ):
        if name.startswith(("PHASEGATE_", "OPENAI_", "AZURE_OPENAI_", "LANGSMITH_", "LANGCHAIN_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PHASEGATE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def corpus():
    if not CORPUS.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the corpus: set CORPUS")
    return CORPUS
