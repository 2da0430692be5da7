"""Every scenario, by the name of its folder."""

from pathlib import Path

from benchmarks.scenarios import aws, github, kubernetes, linux, okta, windows
from benchmarks.scenarios.scene import Scene

SCENARIOS = {
    story.__name__.replace("_", "-"): story
    for module in (aws, linux, windows, okta, github, kubernetes)
    for story in module.STORIES
}
EXAMPLES = ("stolen-key", "false-alarm")


def write(name: str, parent: Path, seed: int = 0) -> Path:
    scene = Scene(name, seed)
    scene.write(parent / name, SCENARIOS[name](scene))
    return parent / name
