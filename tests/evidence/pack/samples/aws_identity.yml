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
