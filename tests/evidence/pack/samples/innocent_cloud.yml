AWS service acts under its own principal:
  shape: cloudtrail
  hits:
    - eventName: GetBucketAcl
      userIdentity.type: AWSService
      userIdentity.invokedBy: cloudtrail.amazonaws.com
  misses:
    - {userIdentity.type: IAMUser, userAgent: cloudtrail.amazonaws.com}
AWS service acts through its service-linked role:
  shape: cloudtrail
  hits:
    - eventName: CreateNetworkInterface
      userIdentity.sessionContext.sessionIssuer.arn: arn:aws:iam::111122223333:role/aws-service-role/elasticloadbalancing.amazonaws.com/AWSServiceRoleForElasticLoadBalancing
  misses:
    - userIdentity.sessionContext.sessionIssuer.arn: arn:aws:iam::111122223333:role/AWSServiceRoleForElasticLoadBalancing
AWS records its own housekeeping:
  shape: cloudtrail
  hits:
    - eventName: RotateKey
      eventType: AwsServiceEvent
      userIdentity:
        invokedBy: kms.amazonaws.com
  misses:
    - {eventName: SharedSnapshotCopyInitiated}
    - {eventType: AwsApiCall}
Systems Manager agent reports in:
  shape: cloudtrail
  hits:
    - eventName: PutInventory
      eventSource: ssm.amazonaws.com
      userIdentity.arn: arn:aws:sts::111122223333:assumed-role/web/i-0123456789abcdef0
  misses:
    - {eventName: GetParameters, userAgent: amazon-ssm-agent/3.2}
Console reads for a user with MFA:
  shape: cloudtrail
  hits:
    - eventName: ListBuckets
      readOnly: true
      sessionCredentialFromConsole: true
      userIdentity.sessionContext.attributes.mfaAuthenticated: true
  misses:
    - {sessionCredentialFromConsole: null, userAgent: console.amazonaws.com}
    - {eventName: GetSecretValue}
Console sign-in with MFA:
  shape: cloudtrail
  hits:
    - eventName: ConsoleLogin
      additionalEventData.MFAUsed: 'Yes'
      responseElements.ConsoleLogin: Success
  misses:
    - {additionalEventData.MFAUsed: 'No'}
Exchange Online maintains the tenant:
  shape: m365
  hits:
    - Operation: Set-Mailbox
      UserId: NT AUTHORITY\SYSTEM (Microsoft.Exchange.ServiceHost)
  misses:
    - {UserId: NT AUTHORITY\SYSTEM (Microsoft.Exchange.ServiceHost)@example.com}
    - {UserId: Microsoft.Exchange.ServiceHost@example.com}
SharePoint maintains a site:
  shape: m365
  hits:
    - {Operation: SiteCollectionCreated, UserId: SHAREPOINT\system}
  misses:
    - {UserId: app@sharepoint}
Microsoft service maintains the directory:
  shape: m365
  hits:
    - {Operation: Update device., UserId: Device Registration Service}
  misses:
    - {Operation: Add member to role.}
Okta runs a scheduled job:
  shape: okta
  hits:
    - eventType: system.import.start
      actor.type: SystemPrincipal
      actor.alternateId: system@okta.com
  misses:
    - {actor.type: User}
Okta sign-in with a phishing-resistant factor:
  shape: okta
  hits:
    - eventType: user.authentication.auth_via_mfa
      debugContext.debugData.factor: FIDO_WEBAUTHN
  misses:
    - {debugContext.debugData.factor: OKTA_VERIFY_PUSH}
GitHub's own bot does its usual job:
  shape: github
  hits:
    - {action: pull_request.create, actor: 'dependabot[bot]'}
  misses:
    - {actor: dependabot-bot}
    - {action: protected_branch.destroy}
Google service agent acts:
  shape: gcp
  hits:
    - protoPayload.methodName: v1.compute.instances.insert
      protoPayload.authenticationInfo.principalEmail: service-1234@container-engine-robot.iam.gserviceaccount.com
  misses:
    - protoPayload.authenticationInfo.principalEmail: service-1234@my-project.iam.gserviceaccount.com
Kubernetes control plane reconciles:
  shape: kubernetes
  hits:
    - verb: update
      user.username: system:serviceaccount:kube-system:replicaset-controller
      userAgent: kube-controller-manager/v1.30
  misses:
    - {user.username: 'system:serviceaccount:shop:replicaset-controller'}
    - {userAgent: kubectl/v1.30}
    - {verb: create}
Controller runs a system workload:
  shape: kubernetes
  hits:
    - verb: create
      user.username: system:serviceaccount:kube-system:daemon-set-controller
      objectRef.namespace: kube-system
      requestObject.spec.containers:
        - image: registry.k8s.io/kube-proxy:v1.30.0
  misses:
    - {requestObject.spec.containers: [{image: 'example.net/kube-proxy:v1.30.0'}]}
    - {objectRef.namespace: shop}
Kubelet reports status:
  shape: kubernetes
  hits:
    - {verb: patch, user.username: 'system:node:n1', objectRef.subresource: status}
  misses:
    - {objectRef.subresource: exec}
