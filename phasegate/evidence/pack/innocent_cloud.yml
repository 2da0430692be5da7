# A provider's own service at work, known by fields that the provider sets. A user agent never suffices.
title: AWS service acts under its own principal
id: 1eba294b-dac9-59d9-9228-c8e235528e3e
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    userIdentity.type: AWSService
    userIdentity.invokedBy|endswith: [.amazonaws.com, AWS Internal]
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: cloud
  cause: faulty_rule
  says: was an AWS service acting under its own principal
---
title: AWS service acts through its service-linked role
id: 5bd6bbc6-f493-5b77-a9b5-045a3690282f
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    userIdentity.sessionContext.sessionIssuer.arn|re|i: ^arn:aws[\w-]*:iam::\d+:role/aws-service-role/
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: cloud
  cause: faulty_rule
  says: was an AWS service acting through its service-linked role, which nobody else can
    assume
---
title: AWS records its own housekeeping
id: 702c172f-c2d7-5992-b8a5-4f2a2b577009
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventType: AwsServiceEvent
    userIdentity.invokedBy|endswith: [.amazonaws.com, AWS Internal]
  filter_caller:
    userIdentity.arn|exists: true
  filter_shared:
    eventName|startswith: SharedSnapshot
  condition: selection and not 1 of filter*
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: cloud
  cause: faulty_rule
  says: was an AWS service's own housekeeping, with no caller
---
title: Systems Manager agent reports in
id: 17418ad0-5834-5bd4-8750-00c903d31448
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventSource: ssm.amazonaws.com
    eventName: [UpdateInstanceInformation, ListInstanceAssociations, UpdateInstanceAssociationStatus,
      PutInventory, PutComplianceItems, GetDeployablePatchSnapshotForInstance]
    userIdentity.arn|re|i: :assumed-role/.+/i-[0-9a-f]+$
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: cloud
  cause: faulty_rule
  says: was an instance's Systems Manager agent reporting its status
---
title: Console reads for a user with MFA
id: badee0d4-df81-5683-b8ea-cd2533eb5778
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    readOnly: true
    sessionCredentialFromConsole|contains: 'true'
    userIdentity.sessionContext.attributes.mfaAuthenticated|contains: 'true'
    eventName|startswith: [Describe, List, GetBucket, GetAccountPublicAccessBlock, GetAccountSummary,
      GetCost]
  filter_denied:
    errorCode|contains: [Denied, Unauthorized]
  condition: selection and not filter_denied
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: cloud
  cause: authorised
  says: was the AWS console reading settings for a user who signed in with a second factor
---
title: Console sign-in with MFA
id: 2d029856-e2e2-555d-be97-17aff0069d4d
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: ConsoleLogin
    additionalEventData.MFAUsed: 'Yes'
    responseElements.ConsoleLogin: Success
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: cloud
  cause: authorised
  says: signed in to the console with a second factor
---
title: Exchange Online maintains the tenant
id: e9859eac-bad1-5d38-87e3-bb4ef9437400
logsource: {product: m365, service: audit}
detection:
  selection:
    UserId|re|i: ^NT (AUTHORITY\\SYSTEM|SERVICE\\MSExchange\w+) \((Microsoft\.Exchange\.(ServiceHost|Management\.ForwardSync)|MSExchangeHMWorker)\)$
  filter_forwarding:
    Parameters.Name|contains: [ForwardingSmtpAddress, ForwardTo, RedirectTo, BlindCopyTo]
  condition: selection and not filter_forwarding
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: cloud
  cause: faulty_rule
  says: was Exchange Online's own service maintaining the tenant
---
title: SharePoint maintains a site
id: a29fdc93-212a-5434-ac35-3c8e67ab931c
logsource: {product: m365, service: audit}
detection:
  selection:
    UserId: SHAREPOINT\system
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: cloud
  cause: faulty_rule
  says: was SharePoint's own system account maintaining a site
---
title: Microsoft service maintains the directory
id: 625a02fa-e8d2-5692-b8ad-2e15d7ddb01f
description: An application can be given any display name, so each is accepted only for
  its usual work.
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  device:
    event.actor: [Device Registration Service, Microsoft Intune]
    event.action|contains: device
  substrate:
    event.actor: [Microsoft Substrate Management, Microsoft Approval Management]
    event.action|startswith: Update group
  condition: source and (device or substrate)
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: access
  cause: faulty_rule
  says: was one of Microsoft's own directory services doing its usual job
---
title: Okta runs a scheduled job
id: 3118131a-3f91-5a61-8347-d124918c7ab8
logsource: {product: okta, service: okta}
detection:
  selection:
    actor.type: SystemPrincipal
    actor.alternateId: system@okta.com
    eventType|startswith: [system.import., system.agent., application.provision., group.user_membership.,
      user.lifecycle.]
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: access
  cause: faulty_rule
  says: was Okta's own system running an import or lifecycle job
---
title: Okta sign-in with a phishing-resistant factor
id: c53bb973-80db-5b91-af77-8fe9e46d8c2a
logsource: {product: okta, service: okta}
detection:
  selection:
    eventType: user.authentication.auth_via_mfa
    outcome.result: SUCCESS
    debugContext.debugData.factor: [FIDO_WEBAUTHN, SIGNED_NONCE]
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: access
  cause: authorised
  says: signed in with a phishing-resistant factor
---
title: GitHub's own bot does its usual job
id: f0445f62-4b4c-5270-8653-3646fbbd953d
description: Account names cannot hold brackets, so only an app can be called this.
logsource: {product: github, service: audit}
detection:
  selection:
    actor: ['dependabot[bot]', 'github-merge-queue[bot]']
    action|startswith: [pull_request., git., workflows.created, workflows.completed, workflows.prepared,
      repository_vulnerability_alert.]
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: code
  cause: faulty_rule
  says: was GitHub's own dependency or merge bot doing its usual job
---
title: Google service agent acts
id: 184b942e-4e77-5250-bc17-21c5abaf7abc
logsource: {product: gcp, service: gcp.audit}
detection:
  selection:
    event.actor|re|i: ^(service-\d+@(gcp-sa-[a-z-]+|container-engine-robot|compute-system)\.iam|\d+@cloudservices)\.gserviceaccount\.com$|^system@google\.com$
  filter_impersonated:
    protoPayload.authenticationInfo.serviceAccountDelegationInfo.firstPartyPrincipal|exists: true
  filter_grants:
    event.action|contains: [SetIamPolicy, ServiceAccountKey]
  condition: selection and not 1 of filter*
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: cloud
  cause: faulty_rule
  says: was one of Google's own service agents at work
---
title: Kubernetes control plane reconciles
id: 9f9022a0-368f-5e68-8bed-e56d32698856
description: A controller also creates the pods of an intruder's workload, so new workloads
  are left out.
logsource: {product: kubernetes, category: application, service: audit}
detection:
  selection:
    user.username|re|i: ^system:(apiserver|kube-controller-manager|kube-scheduler|serviceaccount:kube-system:([a-z-]+-controller|generic-garbage-collector|pod-garbage-collector))$
    userAgent|startswith: [kube-apiserver/, kube-controller-manager/, kube-scheduler/]
  filter_interactive:
    objectRef.subresource: [exec, attach, proxy]
  filter_secrets:
    objectRef.resource: [secrets, clusterrolebindings]
    user.username|startswith: 'system:serviceaccount:'
  filter_workload:
    verb: create
    objectRef.resource: [pods, jobs, replicasets]
  filter_denied:
    responseStatus.code: 403
  condition: selection and not 1 of filter*
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: cloud
  cause: faulty_rule
  says: was the cluster's own control plane doing its usual job
---
title: Controller runs a system workload
id: 3181c325-5a43-5378-8e79-6a46162bfc36
logsource: {product: kubernetes, category: application, service: audit}
detection:
  selection:
    user.username|re|i: ^system:serviceaccount:kube-system:(daemon-set|replicaset)-controller$
    objectRef.namespace: kube-system
    objectRef.resource: pods
    verb: [create, delete]
  filter_interactive:
    objectRef.subresource: [exec, attach]
  image:
    requestObject.spec.containers.0.image|re|i: ^(registry\.k8s\.io/kube-proxy|gke\.gcr\.io/|mcr\.microsoft\.com/(oss/kubernetes|containernetworking)|quay\.io/(cilium|calico)/|(docker\.io/)?calico/)
  filter_root:
    requestObject|re|i: '"path":\s*"/"'
  filter_sidecar:
    requestObject.spec.containers.1.image|exists: true
  condition: selection and image and not 1 of filter*
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: cloud
  cause: faulty_rule
  says: was a controller replacing a pod of the cluster's own system workloads
---
title: Kubelet reports status
id: beb577f4-46a1-5d63-ba71-6ffb7120b06b
logsource: {product: kubernetes, category: application, service: audit}
detection:
  selection:
    user.username|startswith: 'system:node:'
  status:
    objectRef.subresource: status
  lease:
    objectRef.resource: leases
  condition: selection and (status or lease)
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: cloud
  cause: faulty_rule
  says: was a node reporting its status
