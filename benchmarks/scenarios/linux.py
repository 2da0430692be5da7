"""Linux auth logs."""

from benchmarks.scenarios.scene import DAY, HOUR, MINUTE, OFFICE, Entry, Scene, Story


class Server:
    def __init__(self, scene: Scene, name: str) -> None:
        self.scene, self.name = scene, name
        self.keys = {user: scene.token(43) for user in ("ana", "ben")}

    def say(self, at: float, program: str, message: str) -> Entry:
        line = f"{self.scene.at(int(at)):%b %e %H:%M:%S} {self.name} {program}: {message}"
        return self.scene.log("auth.log", int(at), line)

    def connection(self) -> tuple[str, int]:
        numbers = self.scene.random
        return f"sshd[{numbers.randint(2000, 60000)}]", numbers.randint(33000, 60000)

    def fail(self, at: float, user: str, ip: str, *, exists: bool = True, via=None) -> None:
        sshd, port = via or self.connection()
        if not exists:
            self.say(at, sshd, f"Invalid user {user} from {ip} port {port}")
        who = user if exists else f"invalid user {user}"
        self.say(at + 2, sshd, f"Failed password for {who} from {ip} port {port} ssh2")

    def login(self, at: float, user: str, ip: str, minutes: float, via=None) -> Entry:
        sshd, port = via or self.connection()
        key = f": ED25519 SHA256:{self.keys[user]}" if user in self.keys else ""
        method = "publickey" if key else "password"
        entry = self.say(at, sshd, f"Accepted {method} for {user} from {ip} port {port} ssh2{key}")
        self.say(at, sshd, f"pam_unix(sshd:session): session opened for user {user} by (uid=0)")
        self.say(
            at + minutes * MINUTE, sshd, f"pam_unix(sshd:session): session closed for user {user}"
        )
        return entry

    def sudo(self, at: float, user: str, command: str) -> None:
        self.say(
            at, "sudo", f"{user:>8} : TTY=pts/0 ; PWD=/home/{user} ; USER=root ; COMMAND={command}"
        )
        self.say(
            at, "sudo", f"pam_unix(sudo:session): session opened for user root by {user}(uid=0)"
        )
        self.say(at + 1, "sudo", "pam_unix(sudo:session): session closed for user root")

    def background(self, days: int) -> None:
        """Hourly cron, administrators at work, and the scanning that any open port gets."""
        pick = self.scene.random
        for at in range(-days * DAY + 578, 3 * HOUR, HOUR):
            cron = f"CRON[{pick.randint(2000, 60000)}]"
            self.say(at, cron, "pam_unix(cron:session): session opened for user root by (uid=0)")
            self.say(at, cron, "pam_unix(cron:session): session closed for user root")
        chores = ["/usr/bin/apt update", "/usr/bin/journalctl -u nginx", "/usr/bin/docker ps"]
        for at in self.scene.office_hours(days, 4):
            user = pick.choice(list(self.keys))
            self.login(at, user, OFFICE, pick.uniform(4, 30))
            self.sudo(at + pick.randint(20, 200), user, pick.choice(chores))
        for _ in range(days * 8):
            user, ip = pick.choice(["admin", "test", "oracle"]), f"192.0.2.{pick.randint(2, 250)}"
            self.fail(pick.uniform(-days * DAY, 2 * HOUR), user, ip, exists=False)


def ssh_guessed_password(scene: Scene) -> Story:
    server, ip = Server(scene, "web-02"), "203.0.113.201"
    server.background(3)
    for attempt in range(26, 0, -1):
        server.fail(-attempt * 7 * MINUTE + scene.random.randint(0, 90), "backup", ip)
    alerted = server.login(0, "backup", ip, 11)
    server.sudo(95, "backup", "/usr/sbin/useradd -m -G sudo sysmaint")
    server.say(
        95,
        "useradd[41877]",
        "new user: name=sysmaint, UID=1004, GID=1004, home=/home/sysmaint, shell=/bin/sh",
    )
    server.sudo(170, "backup", "/usr/bin/tee -a /root/.ssh/authorized_keys")
    return Story(
        alerted,
        "SSH login from a new address",
        f"backup logged in to web-02 over SSH from {ip}.",
        {"host": "web-02", "user": "backup", "ip": ip},
        "malicious",
        "identity",
        "Three hours of slow guessing end in a login that adds an administrator and a root key.",
        {"account added": "sysmaint", "key planted": "authorized_keys"},
        ["T1110.001", "T1136.001", "T1098.004"],
    )


def ssh_mistyped_password(scene: Scene) -> Story:
    server, ip = Server(scene, "db-01"), "198.51.100.61"
    server.background(7)
    for at in scene.office_hours(7, 2):
        if abs(at) > HOUR:
            server.login(at, "chloe", ip, 25)
            server.sudo(at + 60, "chloe", "/usr/bin/systemctl status postgresql")
    connection = server.connection()
    for at in (-21, -11):
        server.fail(at, "chloe", ip, via=connection)
    alerted = server.login(0, "chloe", ip, 18, via=connection)
    server.sudo(48, "chloe", "/usr/bin/systemctl status postgresql")
    return Story(
        alerted,
        "Successful SSH login after failures",
        f"chloe logged in to db-01 from {ip} after failed attempts.",
        {"host": "db-01", "user": "chloe", "ip": ip},
        "benign",
        "identity",
        "Two typing mistakes from the address she uses every day, and then her usual command.",
        {"what the session did": "systemctl status postgresql"},
    )


STORIES = [ssh_guessed_password, ssh_mistyped_password]
