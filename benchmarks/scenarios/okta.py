"""Okta's System Log."""

from typing import Any

from benchmarks.scenarios.scene import BROWSER, MINUTE, STAFF, Entry, Scene, Story

MESSAGES = {
    "user.session.start": "User login to Okta",
    "user.authentication.auth_via_mfa": "Authentication of user via MFA",
    "user.authentication.sso": "User single sign on to app",
    "user.session.access_admin_app": "User accessing Okta admin app",
    "user.mfa.okta_verify.deny_push": "User rejected Okta push verify",
    "user.mfa.factor.activate": "Activate factor for user",
    "user.mfa.factor.reset_all": "Reset all factors for user",
    "system.push.send_factor_verify_push": "Push notification sent for verification",
    "system.api_token.create": "Create API token",
}


class Session:
    def __init__(self, scene: Scene, name: str, stranger: str | None = None) -> None:
        self.scene, self.name, self.stranger = scene, name, stranger
        self.id = "102" + scene.token(22)

    def event(
        self, at: float, kind: str, *targets: dict[str, Any], failure: str | None = None
    ) -> Entry:
        away, ip = bool(self.stranger), self.stranger or STAFF[self.name]
        agent = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"
        place = (
            {"city": "Amsterdam", "country": "Netherlands"}
            if away
            else {"city": "Leeds", "country": "United Kingdom"}
        )
        record = {
            "uuid": self.scene.uuid(),
            "published": self.scene.stamp(at),
            "eventType": kind,
            "version": "0",
            "severity": "WARN" if failure else "INFO",
            "displayMessage": MESSAGES[kind],
            "actor": person(self.name),
            "client": {
                "userAgent": {
                    "rawUserAgent": agent if away else BROWSER,
                    "os": "Linux" if away else "Mac OS X",
                    "browser": "FIREFOX" if away else "CHROME",
                },
                "zone": "null",
                "device": "Computer",
                "ipAddress": ip,
                "geographicalContext": place,
            },
            "outcome": {"result": "FAILURE" if failure else "SUCCESS", "reason": failure},
            "target": list(targets) or None,
            "transaction": {"type": "WEB", "id": self.scene.token(27), "detail": {}},
            "authenticationContext": {"authenticationStep": 0, "externalSessionId": self.id},
            "securityContext": {
                "asNumber": 64511 if away else 64496,
                "asOrg": "example hosting" if away else "example broadband",
                "isProxy": False,
            },
            "request": {"ipChain": [{"ip": ip, "version": "V4"}]},
        }
        return self.scene.log("okta.jsonl", at, record)

    def sign_in(self, at: float) -> Entry:
        self.event(at - 6, "system.push.send_factor_verify_push", person(self.name))
        self.event(at - 0.4, "user.authentication.auth_via_mfa", person(self.name))
        return self.event(at, "user.session.start")

    def open(self, at: float, app: str) -> None:
        target = {
            "id": f"0oa{app.encode().hex()[:17]}",
            "type": "AppInstance",
            "alternateId": app,
            "displayName": app,
        }
        self.event(at, "user.authentication.sso", target)


def person(name: str) -> dict[str, str]:
    return {
        "id": f"00u{name.encode().hex()[:17]}",
        "type": "User",
        "alternateId": f"{name}@example.com",
        "displayName": name.replace(".", " ").title(),
    }


def background(scene: Scene) -> None:
    for name in STAFF:
        for at in scene.office_hours(9, 1):
            session = Session(scene, name)
            session.sign_in(at)
            session.open(at + 20, scene.random.choice(["Mail", "Wiki", "Chat"]))


def okta_push_fatigue(scene: Scene) -> Story:
    background(scene)
    ip, victim = "203.0.113.164", person("dev.patel")
    session = Session(scene, "dev.patel", stranger=ip)
    for push in range(7, 0, -1):
        at = -push * 95
        session.event(at, "system.push.send_factor_verify_push", victim)
        session.event(
            at + 11, "user.authentication.auth_via_mfa", victim, failure="INVALID_CREDENTIALS"
        )
        Session(scene, "dev.patel").event(
            at + 10.8,
            "user.mfa.okta_verify.deny_push",
            victim,
            failure="User rejected Okta push verify",
        )
    alerted = session.sign_in(0.284)
    session.event(70, "user.mfa.factor.activate", victim)
    session.event(140, "user.session.access_admin_app", victim)
    session.event(
        215,
        "system.api_token.create",
        {"id": "00T" + scene.token(17), "type": "Token", "displayName": "directory-sync-2"},
    )
    return Story(
        alerted,
        "Okta sign-in from a new country",
        f"dev.patel@example.com signed in to Okta from {ip}.",
        {"user": "dev.patel@example.com", "ip": ip},
        "malicious",
        "identity",
        "Seven pushes were refused before one was accepted. The session enrolled its own factor"
        " and made an API token.",
        {"factor enrolled": "user.mfa.factor.activate", "token made": "directory-sync-2"},
        ["T1621", "T1098.005"],
    )


def okta_new_phone(scene: Scene) -> Story:
    background(scene)
    for at, name in ((-6 * 24 * 60 * MINUTE, "ana.silva"), (0.652, "emma.larsen")):
        helpdesk = Session(scene, "ben.okafor")
        helpdesk.sign_in(at - 25 * MINUTE)
        helpdesk.event(at - 50, "user.session.access_admin_app", person("ben.okafor"))
        alerted = helpdesk.event(at, "user.mfa.factor.reset_all", person(name))
        owner = Session(scene, name)
        owner.event(at + 4 * MINUTE, "user.mfa.factor.activate", person(name))
        owner.sign_in(at + 5 * MINUTE)
        owner.open(at + 6 * MINUTE, "Mail")
    return Story(
        alerted,
        "All MFA factors reset",
        "ben.okafor@example.com reset all factors of emma.larsen@example.com.",
        {"user": "ben.okafor@example.com", "resource": "emma.larsen@example.com"},
        "benign",
        "identity",
        "The help desk, signed in with MFA from the office, reset a user who then enrolled from"
        " her usual address and browser.",
        {"the administrator's usual address": STAFF["ben.okafor"], "hers": STAFF["emma.larsen"]},
    )


STORIES = [okta_push_fatigue, okta_new_phone]
