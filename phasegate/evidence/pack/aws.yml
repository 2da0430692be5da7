# AWS CloudTrail: logging, sharing and workloads.
title: CloudTrail stopped or deleted
id: a23c8fa5-056c-5b38-b49f-8a489320c769
tags: [attack.t1562.008]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventSource: cloudtrail.amazonaws.com
    eventName: [StopLogging, DeleteTrail, DeleteEventDataStore]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: stopped or deleted a CloudTrail trail
---
title: AWS logging narrowed
id: 8f17046b-89e1-54c0-acf5-b1f7d78a1f65
tags: [attack.t1562.008]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: [PutEventSelectors, UpdateTrail, DeleteFlowLogs, DeleteResolverQueryLogConfig,
      DeleteLogGroup, DeleteModelInvocationLoggingConfiguration]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: narrowed or removed logging
---
title: Bucket set to expire its objects at once
id: ab45dea0-0c96-5c09-8ddc-6ca30909b9f0
tags: [attack.t1562.008, attack.t1485]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName|startswith: PutBucketLifecycle
    requestParameters|re|i: '"Expiration":\s*\{\s*"Days":\s*1\b'
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: set a bucket to delete its objects after one day
---
title: AWS security service disabled
id: 0661ee9c-704d-5e58-afa0-1166d3bd23cb
tags: [attack.t1562.001]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: [DeleteDetector, DisableSecurityHub, StopConfigurationRecorder, DeleteConfigurationRecorder,
      DeleteDeliveryChannel, DisableMacie, DeleteAnalyzer, LeaveOrganization, DisassociateFromMasterAccount,
      DisassociateFromAdministratorAccount]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: disabled a security service or left the organisation's controls
---
title: Snapshot or image shared outside
id: 3919e145-1dba-55fe-b015-ac44e24669fd
tags: [attack.t1537]
logsource: {product: aws, service: cloudtrail}
detection:
  ec2:
    eventName: [ModifySnapshotAttribute, ModifyImageAttribute]
    requestParameters|re|i: '"add":\s*\{'
  rds:
    eventName: [ModifyDBSnapshotAttribute, ModifyDBClusterSnapshotAttribute]
    requestParameters|re|i: '"valuesToAdd":\s*\[\s*"'
  filter_service:
    event.actor_type: service
  condition: (ec2 or rds) and not filter_service
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: shared a snapshot or image with another account or the public
---
title: Bucket access widened
id: 33f1c041-71af-50ee-99a9-794773aeae60
tags: [attack.t1530, attack.t1537]
logsource: {product: aws, service: cloudtrail}
detection:
  policy:
    eventName: [PutBucketPolicy, PutBucketAcl]
    requestParameters|re|i: global/(AllUsers|AuthenticatedUsers)|"Principal":\s*("\*"|\{\s*"AWS")
  block:
    eventName: [DeleteBucketPublicAccessBlock, DeleteAccountPublicAccessBlock, PutBucketReplication]
  condition: policy or block
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: changed who outside may reach a bucket
---
title: Command sent to an instance
id: 776f6b45-1c87-5f44-99eb-f282c4f04666
tags: [attack.t1651]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: [SendCommand, StartSession, SendSSHPublicKey, SendSerialConsoleSSHPublicKey,
      EnableSerialConsoleAccess]
  filter_service:
    event.actor_type: service
  condition: selection and not filter_service
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: ran a command or opened a session on an instance
---
title: Instance start-up script replaced
id: f4bc69f9-76a4-597b-a800-96823ff955ec
tags: [attack.t1059.009, attack.t1578]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: ModifyInstanceAttribute
    requestParameters.userData|exists: true
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: replaced an instance's start-up script
---
title: Administrative port opened to the internet
id: 4498ee3e-43b4-52f9-bea1-ce18081a7fa6
tags: [attack.t1562.007]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: AuthorizeSecurityGroupIngress
  anyone:
    requestParameters|contains: [0.0.0.0/0, '::/0']
  port:
    requestParameters|re|i: '"fromPort":\s*(0|22|3389|3306|5432|5985)\b|"ipProtocol":\s*"-1"'
  condition: selection and anyone and port
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: opened an administrative port to the whole internet
---
title: Function opened or its code replaced
id: 298787a2-11ce-5cca-81a5-66d65d988e60
tags: [attack.t1546, attack.t1648]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventSource: lambda.amazonaws.com
  code:
    eventName|startswith: [UpdateFunctionCode, UpdateFunctionConfiguration]
  outsider:
    eventName|startswith: AddPermission
    requestParameters.principal|re|i: ^(\*|\d{12}|arn:.*)$
  condition: selection and (code or outsider)
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: replaced a function's code or let outsiders invoke it
---
title: Costly instances launched
id: ca63a296-1fc1-571e-b619-9807a0eb3b86
tags: [attack.t1496, attack.t1578.002]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: RunInstances
    requestParameters.instanceType|re|i: ^(p\d|g\d)|\.(metal|[1-9]\dxlarge)$
  filter_service:
    event.actor_type: service
  condition: selection and not filter_service
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: launched GPU or very large instances
---
title: Keys or backups destroyed
id: ce921a2a-6c34-5538-9b50-1935d66c2dec
tags: [attack.t1485, attack.t1490]
logsource: {product: aws, service: cloudtrail}
detection:
  selection:
    eventName: [ScheduleKeyDeletion, DisableKey, DeleteBackupVault, DeleteRecoveryPoint]
  filter_service:
    event.actor_type: service
  condition: selection and not filter_service
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: scheduled a key or backup for destruction
