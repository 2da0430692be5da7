"""A commit on a new branch, by git's plumbing: working tree, index and HEAD are never touched."""

import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from phasegate.cases.detection import Work
from phasegate.errors import PhasegateError
from phasegate.evidence.authoring.bench import Bench
from phasegate.evidence.authoring.review import is_record
from phasegate.evidence.authoring.sigma_text import compiled
from phasegate.evidence.render.events import as_json
from phasegate.evidence.render.secrets import mask
from phasegate.evidence.sigma.model import Skipped

# A hook or a monitor is the repository's code, and might push.
QUIET = (f"core.hooksPath={os.devnull}", "core.fsmonitor=false", "core.splitIndex=false")
STAND_IN = ("user.name=Phasegate", "user.email=phasegate@localhost")
OTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")


class Git:
    def __init__(self, folder: Path, index: Path) -> None:
        self.folder = folder
        self.config = [*QUIET]
        self.env = {name: os.environ[name] for name in os.environ if name not in OTHER_REPOSITORY}
        self.env["GIT_INDEX_FILE"] = str(index)

    def __call__(self, *arguments: str, text: str = "", required: bool = True) -> str:
        options = [part for setting in self.config for part in ("-c", setting)]
        command = ["git", "-C", str(self.folder), *options, *arguments]
        try:
            done = subprocess.run(
                command, input=text.encode(), env=self.env, capture_output=True, timeout=60
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise PhasegateError(f"git could not be run in {self.folder}: {error}.") from None
        if done.returncode and required:
            said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise PhasegateError(f"git could not commit to {self.folder}: {said.rstrip('.')}.")
        return "" if done.returncode else os.fsdecode(done.stdout).strip()


def check_repository(repository: Path) -> None:
    if not Git(repository, Path(os.devnull))("rev-parse", "--show-toplevel", required=False):
        raise PhasegateError(
            f"{repository} is not a git working tree: run `git init` there, or name another."
        )


def hand_off(bench: Bench, work: Work, repository: Path) -> tuple[str, list[str]]:
    """The branch, and the paths on it. The same draft always gives the same branch, once."""
    draft = work.draft
    stem = draft.files[0].name.removesuffix(".yml")
    folder = "filters" if work.goal and work.goal.aim == "silence" else "rules"
    files = {f"{folder}/{file.name}": file.content for file in draft.files}
    files[f"tests/{stem}.json"] = _tests(bench, work)
    branch = f"phasegate/{stem}-{draft.digest[:8]}"
    with TemporaryDirectory() as scratch:
        git = Git(repository, Path(scratch) / "index")
        prefix = git("rev-parse", "--show-prefix")
        git.folder = Path(git("rev-parse", "--show-toplevel"))
        files = {prefix + path: content for path, content in files.items()}
        if not git("rev-parse", "--verify", f"refs/heads/{branch}", required=False):
            commit = _commit(git, files, _description(bench, work))
            git("update-ref", f"refs/heads/{branch}", commit, "")
    return branch, list(files)


def _commit(git: Git, files: dict[str, str], message: str) -> str:
    if not git("var", "GIT_COMMITTER_IDENT", required=False):
        git.config += STAND_IN
    parent = git("rev-parse", "--verify", "HEAD^{commit}", required=False)
    git("read-tree", parent or "--empty")
    for path, content in files.items():
        blob = git("hash-object", "-w", "--stdin", text=content)
        git("update-index", "--add", "--cacheinfo", "100644", blob, path)
    return git("commit-tree", git("write-tree"), *(["-p", parent] if parent else []), text=message)


def _tests(bench: Bench, work: Work) -> str:
    def records(examples: list[str]) -> list[object]:
        written = [mask(each) for each in examples if is_record(each)]
        logged = [event.raw for event in bench.events(e for e in examples if not is_record(e))]
        return [as_json(raw) or raw for raw in (*logged, *written)]

    wanted = [*(work.goal.events if work.goal else []), *work.draft.must_match]
    tests = {"must_match": records(wanted), "must_not_match": records(work.draft.must_not_match)}
    return json.dumps(tests, indent=2) + "\n"


def _description(bench: Bench, work: Work) -> str:
    goal, known = work.goal, bench.known
    verb = "Silence" if goal and goal.aim == "silence" else "Detect"
    first = compiled(work.draft.files, bench.settings)[0]
    title = first.path if isinstance(first, Skipped) else first.rule.title.removeprefix("Filter: ")
    lines = [f"{verb}: {title}", ""]
    if known:
        lines += [f"Case {known.case.id} ({known.verdict}): {known.report.summary}", ""]
    checks = work.review.checks if work.review else []
    lines += [f"- {check.name} ({check.result}): {check.detail}" for check in checks]
    # Log text reaches this message, and `git log` prints it to a terminal.
    return "".join("".join(c if c.isprintable() else " " for c in line) + "\n" for line in lines)
