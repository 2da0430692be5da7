# Kubernetes audit log.
title: Workload mounts the node's root or runtime socket
id: 183a146c-704e-53fa-9dd4-7aa3d41c2df5
tags: [attack.t1611]
logsource: {product: kubernetes, category: application, service: audit}
detection:
  selection:
    verb: [create, update, patch]
    objectRef.resource: [pods, deployments, daemonsets, statefulsets, jobs, cronjobs]
    requestObject|re|i: '"hostPath":\s*\{\s*"path":\s*"(/|/etc|/root|[^"]*(docker|containerd|crio)\.sock)"'
  filter_system:
    objectRef.namespace: kube-system
    user.username|startswith: ['system:serviceaccount:kube-system:', 'system:node:']
  condition: selection and not filter_system
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: created a workload that mounts the node's root or container runtime
---
title: Privileged workload
id: 5d655a7b-f8d4-5bd3-a8e3-612d2f18ee06
tags: [attack.t1610, attack.t1611]
logsource: {product: kubernetes, category: application, service: audit}
detection:
  selection:
    verb: [create, update, patch]
    objectRef.resource: [pods, deployments, daemonsets, statefulsets, jobs, cronjobs]
    requestObject|re|i: '"(privileged|hostPID|hostNetwork|hostIPC)":\s*true|"SYS_ADMIN"'
  filter_system:
    objectRef.namespace: kube-system
    user.username|startswith: ['system:serviceaccount:kube-system:', 'system:node:']
  condition: selection and not filter_system
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: created a privileged workload
---
title: Command run in a pod
id: dbda6b17-9d70-5eba-b947-506b7282af25
tags: [attack.t1609]
logsource: {product: kubernetes, category: application, service: audit}
detection:
  selection:
    objectRef.subresource: [exec, attach, ephemeralcontainers, portforward]
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: cloud
  says: ran a command in a pod
---
title: Pod command reads secrets or fetches tools
id: af8e4818-aea0-5765-a4c2-1512da2e6b10
tags: [attack.t1609, attack.t1552.007]
logsource: {product: kubernetes, category: application, service: audit}
detection:
  selection:
    objectRef.subresource: exec
    requestURI|re|i: serviceaccount(/|%2F)token|etc(/|%2F)shadow|command=(chroot|nsenter|nc|ncat)(&|$)|dev(/|%2F)tcp|(curl|wget).*(%7C|\|)(\+|%20)*(ba)?sh
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: ran a command in a pod that reads credentials, fetches tools or leaves the container
---
title: Service account runs commands in pods
id: 831c277a-fdb9-58ff-9778-6db7867aea46
tags: [attack.t1609, attack.t1078.004]
logsource: {product: kubernetes, category: application, service: audit}
detection:
  selection:
    objectRef.subresource: [exec, attach, proxy]
    objectRef.resource: [pods, nodes]
    user.username|startswith: 'system:serviceaccount:'
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: used a service account to run a command in a pod or on a node
---
title: Cluster administrator bound
id: 85b18797-978f-52e1-80ea-c9e87e50ba69
tags: [attack.t1098.006]
logsource: {product: kubernetes, category: application, service: audit}
detection:
  selection:
    verb: [create, update, patch]
    objectRef.resource: clusterrolebindings
    requestObject.roleRef.name: cluster-admin
  filter_system:
    user.username: system:apiserver
  condition: selection and not filter_system
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: bound an account to the cluster administrator role
---
title: Role with unlimited rights
id: a351c435-5570-549a-b81e-3446e36fcd45
tags: [attack.t1098.006]
logsource: {product: kubernetes, category: application, service: audit}
detection:
  selection:
    verb: [create, update, patch]
    objectRef.resource: [clusterroles, roles]
    requestObject|re|i: '"verbs":\s*\[[^\]]*"(\*|escalate|impersonate|bind)"'
  filter_system:
    user.username:
      - system:apiserver
      - system:serviceaccount:kube-system:clusterrole-aggregation-controller
  condition: selection and not filter_system
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: created a role with unlimited or escalating rights
---
title: Secrets listed across the cluster
id: 088ac866-557e-55a4-91d7-676a109d825a
tags: [attack.t1552.007]
logsource: {product: kubernetes, category: application, service: audit}
detection:
  selection:
    verb: list
    requestURI|startswith: /api/v1/secrets
  filter_system:
    user.username|startswith: ['system:apiserver', 'system:kube-controller-manager', 'system:serviceaccount:kube-system:']
  condition: selection and not filter_system
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: listed the secrets of every namespace
---
title: Anonymous request allowed
id: 5af29e84-5cb6-50cf-9818-be197770b70c
tags: [attack.t1078.001, attack.t1190]
logsource: {product: kubernetes, category: application, service: audit}
detection:
  selection:
    user.username: system:anonymous
    objectRef.resource: [secrets, pods, deployments, daemonsets, statefulsets, jobs, cronjobs,
      nodes, clusterrolebindings]
    responseStatus.code|lt: 300
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: reached cluster resources without authenticating
---
title: Service account probes its rights
id: d10f69b9-baed-5132-84a0-81a41040b408
tags: [attack.t1613, attack.t1069]
logsource: {product: kubernetes, category: application, service: audit}
detection:
  selection:
    objectRef.resource: [selfsubjectrulesreviews, selfsubjectaccessreviews]
    user.username|startswith: 'system:serviceaccount:'
    userAgent|startswith: [kubectl, curl, python]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: asked what its service account is allowed to do
---
title: Cluster credential minted or events erased
id: 75a72a98-d607-52f1-918f-26d76e4a087e
tags: [attack.t1098.001, attack.t1070]
logsource: {product: kubernetes, category: application, service: audit}
detection:
  credential:
    objectRef.subresource: [token, approval]
  admission:
    objectRef.resource: mutatingwebhookconfigurations
    verb: create
  erased:
    objectRef.resource: events
    verb: [delete, deletecollection]
  filter_system:
    user.username|startswith: ['system:node:', 'system:kube-', 'system:serviceaccount:kube-system:']
  condition: (credential or admission or erased) and not filter_system
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: minted a lasting credential, changed admission control or erased events
