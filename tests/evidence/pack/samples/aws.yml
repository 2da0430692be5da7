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
