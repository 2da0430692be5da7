# AWS CloudTrail: identities, credentials and secrets.
title: Administrator policy attached
id: 02fd5c03-632e-584b-bca4-e82ebe25406c
tags: [attack.t1098.003]
logsource: {product: aws, service: cloudtrail}
detection:
  attached:
    eventName: [AttachUserPolicy, AttachRolePolicy, AttachGroupPolicy]
    requestParameters.policyArn|endswith: [/AdministratorAccess, /IAMFullAccess]
  inline:
    eventName: [PutUserPolicy, PutRolePolicy, PutGroupPolicy, CreatePolicyVersion]
    requestParameters|re|i: Action[\\":\s\[]+(iam:)?\*\\?"
  condition: attached or inline
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: granted full administrator rights
---
title: IAM credential created
id: 907bdd89-d21c-5f02-82f7-12a9a4d3af75
tags: [attack.t1098.001]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: [CreateAccessKey, CreateLoginProfile, UpdateLoginProfile]
    requestParameters.userName|exists: true
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: created an access key or console password for a named user
---
title: IAM user created
id: 90a258e3-1842-56be-a885-a77458073343
tags: [attack.t1136.003]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: CreateUser
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: cloud
  says: created an IAM user
---
title: Role opened to another account or identity provider
id: cb8b19b1-bec9-5d69-a8b1-8e96e8e18ffb
tags: [attack.t1098.003, attack.t1484.002]
logsource: {product: aws, service: cloudtrail}
detection:
  trust:
    eventName: [UpdateAssumeRolePolicy, CreateSAMLProvider, UpdateSAMLProvider, CreateTrustAnchor]
  created:
    eventName: CreateRole
    requestParameters|re|i: arn:aws:iam::\d{12}:root
  condition: trust or created
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: let another account or identity provider assume roles
---
title: AWS MFA removed
id: e10e4844-204b-58dd-a912-d7a100dee3d9
tags: [attack.t1556.006]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: [DeactivateMFADevice, DeleteVirtualMFADevice]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: removed a multi-factor device
---
title: Root account used
id: 857f4023-4c10-5af6-aaab-3ebc83ef773b
tags: [attack.t1078.004]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    userIdentity.type: Root
    readOnly: false
  filter_service:
    userIdentity.invokedBy|exists: true
  condition: selection and not filter_service
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: signed in or made a change as the root account
---
title: Console sign-in without MFA
id: 5088f81d-9b9e-544b-a0be-92f36cf6fcdf
tags: [attack.t1078.004]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: ConsoleLogin
    userIdentity.type: [IAMUser, Root]
    additionalEventData.MFAUsed: 'No'
    responseElements.ConsoleLogin: Success
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: cloud
  says: signed in to the console without a second factor
---
title: Console password guessing (one event)
id: c40848a1-23ec-5582-b366-e54d8551d8c8
name: console_password_guessing_event
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: ConsoleLogin
    responseElements.ConsoleLogin: Failure
  condition: selection
---
title: Console password guessing
id: 39d0d5bb-2237-5b27-bcfb-cd65ef8f741c
tags: [attack.t1110]
correlation:
  type: event_count
  rules: [console_password_guessing_event]
  group-by: [sourceIPAddress]
  timespan: 10m
  condition: {gte: 5}
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: failed to sign in to the console many times
---
title: Federation token with wide rights
id: bcaf858f-de75-5a06-9b3e-a8714044aae7
tags: [attack.t1550.001]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: GetFederationToken
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: minted a federation token that outlives its key
---
title: Instance credentials used to explore the account
id: 032be6d0-4ad9-59e0-84da-d4d2714bc852
tags: [attack.t1552.005, attack.t1580]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    userIdentity.arn|re|i: :assumed-role/.+/i-[0-9a-f]+$
    eventName: [GetCallerIdentity, ListBuckets, ListUsers, ListRoles, ListSecrets, GetAccountAuthorizationDetails,
      ListAttachedRolePolicies, CreateUser, CreateAccessKey]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: explored the account with an instance's credentials
---
title: Windows instance passwords harvested (one event)
id: 14dd9425-1153-56d2-a70e-8080b76b596a
name: windows_instance_passwords_harvested_event
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: GetPasswordData
  condition: selection
---
title: Windows instance passwords harvested
id: 4c65eaad-7b3b-5bd6-b512-3bd51dba19ab
tags: [attack.t1552]
correlation:
  type: value_count
  rules: [windows_instance_passwords_harvested_event]
  group-by: [userIdentity.arn]
  timespan: 10m
  condition: {gte: 5, field: requestParameters.instanceId}
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: asked for the administrator passwords of many instances
---
title: Instance user data harvested (one event)
id: 6cff814b-888f-5cac-9e02-83a9caccd9fa
name: instance_user_data_harvested_event
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: DescribeInstanceAttribute
    requestParameters.attribute: userData
  filter_service:
    event.actor_type: service
  condition: selection and not filter_service
---
title: Instance user data harvested
id: 35faad41-679e-5121-9c3d-7a72e858df8b
tags: [attack.t1552, attack.t1580]
correlation:
  type: value_count
  rules: [instance_user_data_harvested_event]
  group-by: [userIdentity.arn]
  timespan: 5m
  condition: {gte: 10, field: requestParameters.instanceId}
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: read the start-up scripts of many instances
---
title: Secrets read in bulk (one event)
id: 6ea5ca61-3f0c-5c38-8ccd-172f7e0a613f
name: secrets_read_in_bulk_event
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: GetSecretValue
  condition: selection
---
title: Secrets read in bulk
id: 2124fb92-32ee-5231-9888-0ff1bcdc756d
tags: [attack.t1555.006]
correlation:
  type: value_count
  rules: [secrets_read_in_bulk_event]
  group-by: [userIdentity.arn]
  timespan: 5m
  condition: {gte: 10, field: requestParameters.secretId}
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: read many different secrets within minutes
---
title: Secrets or parameters decrypted in a batch
id: 66da9656-0e4d-5645-b7ee-5cd2f927fcd0
tags: [attack.t1555.006]
logsource: {product: aws, service: cloudtrail}
detection:
  batch:
    eventName: BatchGetSecretValue
  parameters:
    eventName: [GetParameters, GetParametersByPath]
    requestParameters.withDecryption: true
  condition: batch or parameters
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: decrypted a batch of stored secrets
