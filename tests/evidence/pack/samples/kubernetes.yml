Workload mounts the node's root or runtime socket:
  shape: kubernetes
  hits:
    - {verb: create, requestObject.spec.volumes: [{hostPath: {path: /}}]}
  misses:
    - {requestObject.spec.volumes: [{hostPath: {path: /var/log}}]}
Privileged workload:
  shape: kubernetes
  hits:
    - {verb: create, requestObject.spec.hostPID: true}
  misses:
    - {requestObject.spec.hostPID: false}
Command run in a pod:
  shape: kubernetes
  hits:
    - {verb: create, objectRef.subresource: exec}
  misses:
    - {objectRef.subresource: log}
Pod command reads secrets or fetches tools:
  shape: kubernetes
  hits:
    - verb: create
      objectRef.subresource: exec
      requestURI: /exec?command=cat&command=%2Fetc%2Fshadow
  misses:
    - {requestURI: '/exec?command=ls'}
Service account runs commands in pods:
  shape: kubernetes
  hits:
    - verb: create
      objectRef.subresource: exec
      user.username: system:serviceaccount:shop:web
  misses:
    - {user.username: ann@example.com}
Cluster administrator bound:
  shape: kubernetes
  hits:
    - verb: create
      objectRef.resource: clusterrolebindings
      requestObject.roleRef.name: cluster-admin
  misses:
    - {requestObject.roleRef.name: view}
Role with unlimited rights:
  shape: kubernetes
  hits:
    - verb: create
      objectRef.resource: clusterroles
      requestObject.rules:
        - verbs: ['*']
  misses:
    - {requestObject.rules: [{verbs: [get]}]}
Secrets listed across the cluster:
  shape: kubernetes
  hits:
    - {verb: list, requestURI: '/api/v1/secrets?limit=500'}
  misses:
    - {requestURI: /api/v1/namespaces/shop/secrets}
Anonymous request allowed:
  shape: kubernetes
  hits:
    - {verb: list, user.username: 'system:anonymous'}
  misses:
    - {responseStatus.code: 403}
Service account probes its rights:
  shape: kubernetes
  hits:
    - verb: create
      objectRef.resource: selfsubjectrulesreviews
      user.username: system:serviceaccount:shop:web
  misses:
    - {user.username: ann@example.com}
Cluster credential minted or events erased:
  shape: kubernetes
  hits:
    - {verb: deletecollection, objectRef.resource: events}
  misses:
    - {verb: list}
