"""GitHub's audit log."""

import zlib
from typing import Any

from benchmarks.scenarios.scene import BROWSER, DAY, MINUTE, STAFF, Entry, Scene, Story

ORG = "example-org"
REPOSITORIES = "shop billing payments infra mobile search auth data-platform docs pricing".split()  # noqa: SIM905


def event(
    scene: Scene, at: float, actor: str, ip: str, action: str, repo: str, **more: Any
) -> Entry:
    time = int(scene.at(at).timestamp() * 1000)
    record = {
        "@timestamp": time,
        "_document_id": scene.token(22),
        "action": action,
        "actor": actor,
        "actor_id": zlib.crc32(actor.encode()) % 10**8,
        "actor_ip": ip,
        "actor_location": {"country_code": "NL" if ip.startswith("203.") else "GB"},
        "org": ORG,
        "org_id": 4821907,
        "repo": f"{ORG}/{repo}",
    }
    if action.startswith("git."):
        record |= {
            "repository_public": False,
            "transport_protocol_name": "http",
            "user_agent": "git/2.48.1",
        }
    else:
        record |= {"created_at": time, "public_repo": False, "user_agent": BROWSER}
    return scene.log("github-audit.jsonl", at, record | more)


def background(scene: Scene) -> None:
    actions = ["git.fetch", "git.fetch", "git.push", "pull_request.create", "pull_request.merge"]
    for place, (name, ip) in enumerate(STAFF.items()):
        for at in scene.office_hours(9, 4):
            repo = scene.random.choice(REPOSITORIES[place : place + 2])
            event(scene, at, name.replace(".", "-"), ip, scene.random.choice(actions), repo)


def github_stolen_token(scene: Scene) -> Story:
    background(scene)
    thief = ("chloe-martin", "203.0.113.45")
    token = {
        "hashed_token": scene.token(43) + "=",
        "programmatic_access_type": "Personal access token (classic)",
    }
    for step, repo in enumerate(REPOSITORIES):
        event(scene, -12 * MINUTE + step * 6, *thief, "git.clone", repo, **token)
    api = token | {"user_agent": "python-requests/2.32.3"}
    alerted = event(
        scene, 0.518, *thief, "protected_branch.destroy", "payments", name="main", **api
    )
    event(scene, 52, *thief, "git.push", "payments", **token)
    event(
        scene,
        118,
        *thief,
        "public_key.create",
        "payments",
        title="ci-cache",
        read_only="false",
        fingerprint="SHA256:" + scene.token(43),
        **api,
    )
    event(
        scene,
        160,
        *thief,
        "repo.add_member",
        "payments",
        user="build-helper-77",
        permission="admin",
        **api,
    )
    return Story(
        alerted,
        "Branch protection removed",
        f"chloe-martin removed branch protection in {ORG}/payments.",
        {"user": "chloe-martin", "resource": f"{ORG}/payments"},
        "malicious",
        "cloud",
        "Her token, from an address she never uses, cloned ten repositories, pushed past the"
        " protection, and added a deploy key and an outside administrator.",
        {"address": thief[1], "mass cloning": "git.clone", "account added": "build-helper-77"},
        ["T1528", "T1213.003", "T1098"],
    )


def github_managed_settings(scene: Scene) -> Story:
    background(scene)
    app = ("example-terraform[bot]", "198.51.100.25")
    api = {
        "user_agent": "go-github/v66.0.0",
        "actor_is_bot": True,
        "programmatic_access_type": "GitHub App server-to-server token",
    }
    for days, repo in ((7, "docs"), (6, "search"), (4, "mobile"), (0, "billing")):
        at = -days * DAY + days * 23 * MINUTE + 0.907
        event(
            scene,
            at - 9 * MINUTE,
            "ana-silva",
            STAFF["ana.silva"],
            "pull_request_review.submit",
            "infra",
        )
        event(
            scene, at - 3 * MINUTE, "dev-patel", STAFF["dev.patel"], "pull_request.merge", "infra"
        )
        alerted = event(scene, at, *app, "protected_branch.destroy", repo, name="main", **api)
        event(scene, at + 1.6, *app, "protected_branch.create", repo, name="main", **api)
    return Story(
        alerted,
        "Branch protection removed",
        f"{app[0]} removed branch protection in {ORG}/billing.",
        {"user": app[0], "resource": f"{ORG}/billing"},
        "benign",
        "cloud",
        "After a reviewed merge, the organisation's Terraform app replaced the rule within two"
        " seconds, as it had in three other repositories. Nothing was pushed in between.",
        {"protection restored": "protected_branch.create"},
    )


STORIES = [github_stolen_token, github_managed_settings]
