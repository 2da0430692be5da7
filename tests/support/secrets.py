"""Secrets as logs hold them, and the ways in which a command gets encoded."""

import base64
import gzip
import zlib
from urllib.parse import quote

SECRET = "Vq7!horse9Lamp"
TOKEN = "Zk81mQ0pLw7Rt5Yx2Nc9Bv4Hs6Jd3Fg0Ae1UiOoP"

PASSWORDS = [
    "net user backup {} /add",
    'C:\\Windows\\system32\\net1 user /add "night shift" "{}"',
    r"net use \\files.example.com\c$ /user:EXAMPLE\ana {}",
    r"net use Z: \\files.example.com\c$ {} /user:ana",
    r"psexec.exe \\db1 -u ana -p {} cmd",
    "schtasks /create /tn t /ru ana /rp {} /tr x.exe",
    "wmic /node:db1 /user:ana /password:{} process list",
    "cmdkey /add:db1 /user:ana /pass:{}",
    "sc config svc obj= ana password= {}",
    "mysql -h db1 -u root -p{} shop",
    "sshpass -p '{}' ssh ana@192.0.2.4",
    "curl -s -u ana:{} https://example.com/",
    "git clone https://ana:{}@git.example.com/a.git",
    "PGPASSWORD={} psql -h db1",
    "tool --db-password {} --verbose",
    "$p = ConvertTo-SecureString '{}' -AsPlainText -Force",
    '$Password = "{}"',
    "echo 'ana:{}' | chpasswd",
    "Server=db1;Uid=sa;Pwd={};Encrypt=true",
    "GET /login?user=ana&password={}&next=home",
    '{{"user": "ana", "newPassword": "{}"}}',
    '"{{\\"password\\":\\"{}\\"}}"',
    '"{{""Name"":""Password"",""Value"":""{}""}}"',
    '<Data Name="Password">{}</Data>',
    "password: {}",
    'argc=3 a0="tool" a1="--password" a2="{}"',
    "secretsdump.py example.com/ana:{}@192.0.2.4",
    "7z a out.7z docs -p{}",
]
OTHERS = [
    ("token", "curl -H 'Authorization: Bearer {}' https://example.com"),
    ("token", "Authorization: Basic {}"),
    ("token", "git push ghp_{}"),
    ("token", '{{"sessionToken":"{}"}}'),
    ("token", "https://example.com/blob?sv=2024&sig={}"),
    ("secret key", "export AWS_SECRET_ACCESS_KEY={}"),
    ("secret key", "aws configure set aws_secret_access_key {}"),
    ("secret key", "AKIAIOSFODNN7EXAMPLE,{}"),
    ("secret key", "X-Api-Key: {}"),
    ("cookie", "Cookie: theme=dark; sid={}"),
    ("private key", "-----BEGIN OPENSSH PRIVATE KEY-----\n{}\n-----END OPENSSH PRIVATE KEY-----"),
]


def b64(data):
    return base64.b64encode(data).decode()


def powershell(script):
    return "powershell -enc " + b64(script.encode("utf-16-le"))


ENCODINGS = {
    "powershell": powershell,
    "nested": lambda text: powershell(powershell(text)),
    "base64": lambda text: f"echo {b64(text.encode())} | base64 -d | sh",
    "in a path": lambda text: f"/a/b/{base64.urlsafe_b64encode(text.encode()).decode()}",
    "gzip": lambda text: f"FromBase64String('{b64(gzip.compress(text.encode()))}')",
    "deflate": lambda text: b64(zlib.compress(text.encode(), wbits=-15)),
    "hex": lambda text: "proctitle=" + text.replace(" ", "\0").encode().hex().upper(),
    "escapes": lambda text: "".join(f"\\x{byte:02x}" for byte in text.encode()),
    "characters": lambda text: "+".join(f"[char]{ord(letter)}" for letter in text),
    "url": lambda text: quote(text),
}
