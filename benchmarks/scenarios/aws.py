"""CloudTrail."""

import string
from typing import Any, NamedTuple

from benchmarks.scenarios.linux import Server
from benchmarks.scenarios.scene import BROWSER, DAY, HOUR, MINUTE, STAFF, Entry, Scene, Story

ACCOUNT = "111122223333"
BUILD_SERVER = "198.51.100.25"
CLI = "aws-cli/2.24.5 md/awscrt#0.23.8 ua/2.0 os/linux#6.8.0 lang/python#3.12.6"


class Caller(NamedTuple):
    identity: dict[str, Any]
    ip: str
    agent: str


def identifier(scene: Scene, prefix: str) -> str:
    return prefix + scene.token(9, string.ascii_uppercase + "234567") + "EXAMPLE"


def user(scene: Scene, name: str) -> dict[str, Any]:
    return {
        "type": "IAMUser",
        "principalId": identifier(scene, "AIDA"),
        "arn": f"arn:aws:iam::{ACCOUNT}:user/{name}",
        "accountId": ACCOUNT,
        "accessKeyId": identifier(scene, "AKIA"),
        "userName": name,
    }


def role(scene: Scene, name: str, session: str, since: float) -> dict[str, Any]:
    principal = identifier(scene, "AROA")
    arn = f"arn:aws:iam::{ACCOUNT}:role/{name}"
    issuer = {"type": "Role", "principalId": principal, "arn": arn, "accountId": ACCOUNT}
    return {
        "type": "AssumedRole",
        "principalId": f"{principal}:{session}",
        "arn": f"arn:aws:sts::{ACCOUNT}:assumed-role/{name}/{session}",
        "accountId": ACCOUNT,
        "accessKeyId": identifier(scene, "ASIA"),
        "sessionContext": {
            "sessionIssuer": issuer | {"userName": name},
            "attributes": {"creationDate": scene.stamp(int(since)), "mfaAuthenticated": "false"},
        },
    }


def call(scene: Scene, at: float, caller: Caller, api: str, request=None, **more: Any) -> Entry:
    service, name = api.split(":")
    data = name.endswith("Object")
    record = {
        "eventVersion": "1.10",
        "userIdentity": caller.identity,
        "eventTime": scene.stamp(int(at)),
        "eventSource": f"{service}.amazonaws.com",
        "eventName": name,
        "awsRegion": "us-east-1" if service == "iam" else "eu-west-1",
        "sourceIPAddress": caller.ip,
        "userAgent": caller.agent,
        "requestParameters": request,
        "responseElements": None,
        "requestID": scene.uuid(),
        "eventID": scene.uuid(),
        "readOnly": name.startswith(("Get", "List", "Describe")),
        "eventType": "AwsApiCall",
        "managementEvent": not data,
        "recipientAccountId": ACCOUNT,
        "eventCategory": "Data" if data else "Management",
    }
    return scene.log("cloudtrail.json", int(at), record | more)


def background(scene: Scene, days: int) -> None:
    looks = ["ec2:DescribeInstances", "logs:DescribeLogGroups", "rds:DescribeDBInstances"]
    for at in scene.office_hours(days, 6):
        name, ip = scene.random.choice(list(STAFF.items()))
        caller = Caller(role(scene, "Engineer", f"{name}@example.com", at - 300), ip, BROWSER)
        for step, api in enumerate(scene.random.sample(looks, 2)):
            call(scene, at + step * 9, caller, api, {"maxResults": 100})
    service = "config.amazonaws.com"
    config = Caller({"type": "AWSService", "invokedBy": service}, service, service)
    for at in range(-days * DAY, 3 * HOUR, 5 * HOUR):
        call(
            scene, at + 811, config, "s3:GetBucketAcl", {"bucketName": "example-config", "acl": ""}
        )


def stolen_key(scene: Scene) -> Story:
    ip, identity = "203.0.113.77", user(scene, "ci-deploy")
    background(scene, 2)
    pipeline = Caller(identity, BUILD_SERVER, CLI)
    for build, at in enumerate(scene.office_hours(2, 7), 412):
        call(scene, at, pipeline, "ecr:GetAuthorizationToken")
        artefact = {"bucketName": "example-releases", "key": f"shop/build-{build}.tar.gz"}
        call(scene, at + 74, pipeline, "s3:PutObject", artefact)

    server = Server(scene, "build-01")
    server.background(2)
    for attempt in range(38):
        server.fail(-52 * MINUTE + attempt * 9, "jenkins", ip)
    server.login(-46 * MINUTE, "jenkins", ip, 7)
    server.sudo(-44 * MINUTE, "jenkins", "/usr/bin/find /home /root -name credentials")
    server.sudo(-43 * MINUTE, "jenkins", "/usr/bin/cat /home/ci-deploy/.aws/credentials")

    thief = Caller(identity, ip, "Boto3/1.34.46 md/Botocore#1.34.46 ua/2.0 os/linux#6.6.9")
    call(scene, -41, thief, "sts:GetCallerIdentity")
    alerted = call(scene, 0, thief, "s3:ListBuckets", {"Host": "s3.eu-west-1.amazonaws.com"})
    bucket = {"bucketName": "example-customer-exports"}
    call(scene, 66, thief, "s3:ListObjects", bucket)
    for step, month in enumerate(("01", "02")):
        export = bucket | {"key": f"2025-{month}/customers.csv"}
        call(scene, 130 + step * 21, thief, "s3:GetObject", export)
    return Story(
        alerted,
        "Access key used from a new address",
        f"The access key of ci-deploy called ListBuckets from {ip}.",
        {"account": ACCOUNT, "user": "ci-deploy", "key": identity["accessKeyId"], "ip": ip},
        "malicious",
        "cloud",
        "CloudTrail shows only a few reads from a new address. The build server's auth log shows"
        " that address guessing a password, logging in, and reading the file that holds the key.",
        {
            "server broken into": "build-01",
            "account whose password was guessed": "jenkins",
            "where the key was read": ".aws/credentials",
            "bucket read": "example-customer-exports",
        },
        ["T1110.001", "T1552.001", "T1078.004", "T1530"],
    )


def aws_key_rotation(scene: Scene) -> Story:
    background(scene, 8)
    agent = "Boto3/1.35.9 md/Botocore#1.35.9 ua/2.0 exec-env/AWS_Lambda_python3.12"
    for days, name in (
        (7, "svc-billing"),
        (5, "svc-search"),
        (1, "svc-mailer"),
        (0, "svc-reports"),
    ):
        at, new = -days * DAY, identifier(scene, "AKIA")
        rotator = Caller(
            role(scene, "KeyRotation", "rotate-iam-keys", at - 4), "198.51.100.200", agent
        )
        owner = {"userName": name}
        call(scene, at - 2, rotator, "iam:ListAccessKeys", owner)
        created = {"accessKey": owner | {"accessKeyId": new, "status": "Active"}}
        alerted = call(scene, at, rotator, "iam:CreateAccessKey", owner, responseElements=created)
        call(scene, at + 1, rotator, "secretsmanager:PutSecretValue", {"secretId": f"iam/{name}"})
        retired = owner | {"accessKeyId": identifier(scene, "AKIA"), "status": "Inactive"}
        call(scene, at + 3, rotator, "iam:UpdateAccessKey", retired)
    return Story(
        alerted,
        "Access key created for another user",
        "Role session rotate-iam-keys called CreateAccessKey for svc-reports.",
        {"account": ACCOUNT, "session": "rotate-iam-keys", "resource": "svc-reports"},
        "benign",
        "cloud",
        "A Lambda function rotates service keys at this time of day: it stores the new key and"
        " retires the old one, as it did for three other users.",
        {"role": "KeyRotation", "the key was stored": "PutSecretValue"},
    )


STORIES = [stolen_key, aws_key_rotation]
