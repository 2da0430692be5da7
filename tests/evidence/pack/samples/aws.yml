CloudTrail stopped or deleted:
  shape: cloudtrail
  hits:
    - {eventName: StopLogging, eventSource: cloudtrail.amazonaws.com}
  misses:
    - {eventName: StartLogging}
AWS logging narrowed:
  shape: cloudtrail
  hits:
    - {eventName: DeleteFlowLogs}
  misses:
    - {eventName: CreateFlowLogs}
Bucket set to expire its objects at once:
  shape: cloudtrail
  hits:
    - {eventName: PutBucketLifecycle, requestParameters.Rule.Expiration.Days: 1}
  misses:
    - {requestParameters.Rule.Expiration.Days: 180}
AWS security service disabled:
  shape: cloudtrail
  hits:
    - {eventName: DeleteDetector}
  misses:
    - {eventName: ListDetectors}
Snapshot or image shared outside:
  shape: cloudtrail
  hits:
    - eventName: ModifySnapshotAttribute
      requestParameters.createVolumePermission:
        add:
          items:
            - userId: '444455556666'
  misses:
    - requestParameters.createVolumePermission:
        remove:
          items:
            - userId: '444455556666'
Bucket access widened:
  shape: cloudtrail
  hits:
    - {eventName: PutBucketPolicy, requestParameters.bucketPolicy.Principal: '*'}
  misses:
    - {requestParameters.bucketPolicy.Principal: {Service: cloudtrail.amazonaws.com}}
Administrator policy attached:
  shape: cloudtrail
  hits:
    - eventName: AttachUserPolicy
      requestParameters.policyArn: arn:aws:iam::aws:policy/AdministratorAccess
  misses:
    - {requestParameters.policyArn: 'arn:aws:iam::aws:policy/ReadOnlyAccess'}
IAM credential created:
  shape: cloudtrail
  hits:
    - {eventName: CreateAccessKey, requestParameters.userName: deploy}
  misses:
    - {eventName: ListAccessKeys}
IAM user created:
  shape: cloudtrail
  hits:
    - {eventName: CreateUser}
  misses:
    - {eventName: GetUser}
Role opened to another account or identity provider:
  shape: cloudtrail
  hits:
    - {eventName: UpdateAssumeRolePolicy}
  misses:
    - {eventName: CreateRole}
AWS MFA removed:
  shape: cloudtrail
  hits:
    - {eventName: DeactivateMFADevice}
  misses:
    - {eventName: EnableMFADevice}
Root account used:
  shape: cloudtrail
  hits:
    - {eventName: ConsoleLogin, userIdentity.type: Root}
  misses:
    - {userIdentity.type: IAMUser}
Console sign-in without MFA:
  shape: cloudtrail
  hits:
    - eventName: ConsoleLogin
      additionalEventData.MFAUsed: 'No'
      responseElements.ConsoleLogin: Success
  misses:
    - {additionalEventData.MFAUsed: 'Yes'}
Console password guessing:
  shape: cloudtrail
  times: 5
  hits:
    - {eventName: ConsoleLogin, responseElements.ConsoleLogin: Failure}
  misses:
    - {responseElements.ConsoleLogin: Success}
Federation token with wide rights:
  shape: cloudtrail
  hits:
    - {eventName: GetFederationToken}
  misses:
    - {eventName: GetSessionToken}
Instance credentials used to explore the account:
  shape: cloudtrail
  hits:
    - eventName: ListBuckets
      userIdentity.arn: arn:aws:sts::111122223333:assumed-role/web/i-0123456789abcdef0
  misses:
    - {eventName: UpdateInstanceInformation}
Windows instance passwords harvested:
  shape: cloudtrail
  times: 5
  hits:
    - {eventName: GetPasswordData, requestParameters.instanceId: 'i-0{n}'}
  misses:
    - {requestParameters.instanceId: i-01}
Instance user data harvested:
  shape: cloudtrail
  times: 10
  hits:
    - eventName: DescribeInstanceAttribute
      requestParameters.attribute: userData
      requestParameters.instanceId: i-0{n}
  misses:
    - {requestParameters.attribute: instanceType}
Secrets read in bulk:
  shape: cloudtrail
  times: 10
  hits:
    - {eventName: GetSecretValue, requestParameters.secretId: 'db-{n}'}
  misses:
    - {requestParameters.secretId: db}
Secrets or parameters decrypted in a batch:
  shape: cloudtrail
  hits:
    - {eventName: GetParameters, requestParameters.withDecryption: true}
  misses:
    - {requestParameters.withDecryption: false}
Command sent to an instance:
  shape: cloudtrail
  hits:
    - {eventName: SendCommand}
  misses:
    - {eventName: ListCommands}
Instance start-up script replaced:
  shape: cloudtrail
  hits:
    - eventName: ModifyInstanceAttribute
      requestParameters.userData: <sensitiveDataRemoved>
  misses:
    - {eventName: DescribeInstanceAttribute}
Administrative port opened to the internet:
  shape: cloudtrail
  hits:
    - eventName: AuthorizeSecurityGroupIngress
      requestParameters.cidrIp: 0.0.0.0/0
      requestParameters.fromPort: 22
  misses:
    - {requestParameters.fromPort: 443}
Function opened or its code replaced:
  shape: cloudtrail
  hits:
    - eventName: AddPermission20150331v2
      eventSource: lambda.amazonaws.com
      requestParameters.principal: '*'
  misses:
    - {requestParameters.principal: s3.amazonaws.com}
Costly instances launched:
  shape: cloudtrail
  hits:
    - {eventName: RunInstances, requestParameters.instanceType: p3.8xlarge}
  misses:
    - {requestParameters.instanceType: t3.micro}
Keys or backups destroyed:
  shape: cloudtrail
  hits:
    - {eventName: ScheduleKeyDeletion}
  misses:
    - {eventName: CancelKeyDeletion}
