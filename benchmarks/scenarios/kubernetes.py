"""The Kubernetes API server's audit log."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from benchmarks.scenarios.scene import DAY, HOUR, MINUTE, OFFICE, Entry, Scene, Story

KUBECTL = "kubectl/v1.31.4 (linux/amd64) kubernetes/a78aa47"
GROUPS = {
    "daemonsets": "apps",
    "clusterrolebindings": "rbac.authorization.k8s.io",
    "leases": "coordination.k8s.io",
}


class Client(NamedTuple):
    user: str
    ip: str
    agent: str


def request(
    scene: Scene,
    at: float,
    client: Client,
    verb: str,
    path: str,
    body=None,
    code: int = 200,
    query: str = "",
) -> Entry:
    """`path` is namespace/resource/name/subresource, with blanks where none applies."""
    parts = dict(
        zip(("namespace", "resource", "name", "subresource"), path.split("/"), strict=False)
    )
    group = GROUPS.get(parts["resource"])
    collection = (
        path.rpartition("/")[0] if verb == "create" and "subresource" not in parts else path
    )
    uri = (
        (f"/apis/{group}/v1" if group else "/api/v1")
        + "/namespaces/" * bool(parts["namespace"])
        + collection
    )
    robot = client.user.startswith("system:serviceaccount:")
    record = {
        "kind": "Event",
        "apiVersion": "audit.k8s.io/v1",
        "level": "Request" if body else "Metadata",
        "auditID": scene.uuid(),
        "stage": "ResponseComplete",
        "requestURI": uri + query,
        "verb": verb,
        "user": {
            "username": client.user,
            "groups": ["system:serviceaccounts"] * robot + ["system:authenticated"],
        },
        "sourceIPs": [client.ip],
        "userAgent": client.agent,
        "objectRef": {key: value for key, value in parts.items() if value}
        | {"apiVersion": "v1"}
        | ({"apiGroup": group} if group else {}),
        "responseStatus": {
            "metadata": {},
            "code": 201 if verb == "create" and code == 200 else code,
        },
        "requestReceivedTimestamp": f"{scene.at(at):%Y-%m-%dT%H:%M:%S.%fZ}",
        "stageTimestamp": f"{scene.at(at + 0.012):%Y-%m-%dT%H:%M:%S.%fZ}",
        "annotations": {"authorization.k8s.io/decision": "forbid" if code == 403 else "allow"},
    }
    return scene.log("kube-audit.jsonl", at, record | ({"requestObject": body} if body else {}))


def privileged_pod(name: str, image: str, mount: str, **metadata: Any) -> dict[str, Any]:
    container = {
        "name": "main",
        "image": image,
        "securityContext": {"privileged": True},
        "volumeMounts": [{"name": "host", "mountPath": "/host"}],
    }
    volumes = [{"name": "host", "hostPath": {"path": mount}}]
    spec = {"hostNetwork": True, "containers": [container], "volumes": volumes}
    return {"kind": "Pod", "apiVersion": "v1", "metadata": {"name": name, **metadata}, "spec": spec}


WEB = Client("system:serviceaccount:shop:web", "10.42.3.18", "shop-web/4.2.0")


def background(scene: Scene) -> None:
    for at in range(-2 * DAY, 2 * HOUR, 50 * MINUTE):
        node = scene.random.randint(1, 3)
        kubelet = Client(
            f"system:node:node-{node}", f"10.0.1.{node}", "kubelet/v1.31.4 (linux/amd64)"
        )
        request(scene, at + 17.3, kubelet, "update", f"kube-node-lease/leases/node-{node}")
        request(scene, at + 402.8, WEB, "get", "shop/configmaps/feature-flags")
    for at in scene.office_hours(2, 12):
        person = Client(
            scene.random.choice(["ana.silva", "dev.patel"]) + "@example.com", OFFICE, KUBECTL
        )
        request(
            scene, at, person, "list", "shop/" + scene.random.choice(["pods", "services", "events"])
        )


def kubernetes_node_escape(scene: Scene) -> Story:
    background(scene)
    thief = WEB._replace(agent="curl/8.5.0")
    for step, path in enumerate(
        ("/secrets", "kube-system/secrets", "/nodes", "/clusterrolebindings")
    ):
        request(scene, -6 * MINUTE + step * 14, thief, "list", path, code=403)
    pod = privileged_pod("cache-warmer", "alpine:3.21", "/")
    alerted = request(scene, 0.341, thief, "create", "shop/pods/cache-warmer", pod)
    words = ["chroot", "/host", "cat", "/etc/kubernetes/admin.conf"]
    command = "?" + urlencode({"command": words, "stdout": "true"}, doseq=True)
    request(scene, 47, thief, "create", "shop/pods/cache-warmer/exec", code=101, query=command)
    binding = {
        "kind": "ClusterRoleBinding",
        "metadata": {"name": "metrics-reader-2"},
        "roleRef": {"kind": "ClusterRole", "name": "cluster-admin"},
        "subjects": [{"kind": "ServiceAccount", "name": "web", "namespace": "shop"}],
    }
    request(
        scene,
        133,
        thief._replace(user="kubernetes-admin"),
        "create",
        "/clusterrolebindings/metrics-reader-2",
        binding,
    )
    request(scene, 170, thief, "list", "/secrets")
    return Story(
        alerted,
        "Privileged pod created",
        f"{WEB.user} created the privileged pod cache-warmer.",
        {"user": WEB.user, "resource": "cache-warmer"},
        "malicious",
        "cloud",
        "An application's account, through curl, probed its rights, mounted a node's disk, read"
        " the administrator's credentials and made itself cluster-admin.",
        {"new client": "curl/8.5.0", "role gained": "cluster-admin", "address": WEB.ip},
        ["T1611", "T1098.006"],
    )


def kubernetes_agent_rollout(scene: Scene) -> Story:
    background(scene)
    controller = Client(
        "system:serviceaccount:kube-system:daemon-set-controller",
        "10.0.0.10",
        "kube-controller-manager/v1.31.4 (linux/amd64) kubernetes/a78aa47",
    )
    owner = [
        {"apiVersion": "apps/v1", "kind": "DaemonSet", "name": "calico-node", "controller": True}
    ]
    for start, version in ((-DAY - HOUR, "v3.29.1"), (-80, "v3.29.2")):
        image = f"docker.io/calico/node:{version}"
        patch = {"spec": {"template": {"spec": {"containers": [{"name": "main", "image": image}]}}}}
        request(
            scene,
            start - 2,
            Client("ana.silva@example.com", OFFICE, KUBECTL),
            "patch",
            "kube-system/daemonsets/calico-node",
            patch,
        )
        for node in range(3):
            at, name = (
                start + node * 40 + 0.266,
                f"calico-node-{scene.token(5, 'bcdfghjklmnpqrstvwxz')}",
            )
            request(
                scene,
                at - 1.1,
                controller,
                "delete",
                f"kube-system/pods/calico-node-{scene.token(5).lower()}",
            )
            pod = privileged_pod(name, image, "/var/run/calico", ownerReferences=owner)
            alerted = request(scene, at, controller, "create", f"kube-system/pods/{name}", pod)
    return Story(
        alerted,
        "Privileged pod created",
        f"The privileged pod {name} was created in kube-system.",
        {"resource": name},
        "benign",
        "cloud",
        "The DaemonSet controller replaced the network agent on each node, after an administrator"
        " raised its version from the office.",
        {"creator": "daemon-set-controller", "who upgraded it": "ana.silva@example.com"},
    )


STORIES = [kubernetes_node_escape, kubernetes_agent_rollout]
