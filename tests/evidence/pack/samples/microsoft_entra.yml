Privileged directory role assigned:
  shape: m365
  hits:
    - Operation: Add member to role.
      ModifiedProperties:
        - NewValue: Global Administrator
  misses:
    - {ModifiedProperties: [{NewValue: Reports Reader}]}
Application credential added:
  shape: m365
  hits:
    - {Operation: Add service principal credentials.}
  misses:
    - {Operation: Update service principal.}
Application given mail or directory rights:
  shape: m365
  hits:
    - Operation: Consent to application.
      ModifiedProperties:
        - NewValue: Mail.ReadWrite offline_access
  misses:
    - {ModifiedProperties: [{NewValue: openid profile}]}
Domain federation changed:
  shape: m365
  hits:
    - {Operation: Set federation settings on domain.}
  misses:
    - {Operation: Verify domain.}
Strong authentication disabled:
  shape: m365
  hits:
    - {Operation: Disable Strong Authentication.}
  misses:
    - {Operation: Enable Strong Authentication.}
Conditional access or sign-in methods changed:
  shape: m365
  hits:
    - {Operation: Delete conditional access policy}
  misses:
    - {Operation: Add conditional access policy}
Account taken over or created by an administrator:
  shape: m365
  hits:
    - {Operation: Reset user password.}
  misses:
    - {Operation: Change user password.}
Users deleted in bulk:
  shape: m365
  times: 5
  hits:
    - {Operation: Delete user., ObjectId: 'u{n}@example.com'}
  misses:
    - {ObjectId: u@example.com}
Cloud password spraying:
  shape: m365
  times: 5
  hits:
    - Operation: UserLoginFailed
      LogonError: InvalidUserNameOrPassword
      UserId: u{n}@example.com
  misses:
    - {UserId: u@example.com}
Cloud password guessing:
  shape: m365
  times: 10
  hits:
    - {Operation: UserLoginFailed, ErrorNumber: 50126}
  misses:
    - {UserId: 'u{n}@example.com'}
One account signs in as many kinds of device:
  shape: m365
  times: 5
  hits:
    - Operation: UserLoggedIn
      ExtendedProperties:
        - Name: UserAgent
          Value: Device/{n}
  misses:
    - {ExtendedProperties: [{Name: UserAgent, Value: Device/1}]}
Repeated MFA prompts refused:
  shape: m365
  times: 5
  hits:
    - {Operation: UserLoginFailed, ErrorNumber: 500121}
  misses:
    - {ErrorNumber: 50140}
Risky or legacy sign-in:
  shape: m365
  hits:
    - Operation: UserLoggedIn
      ExtendedProperties:
        - Name: UserAgent
          Value: BAV2ROPC
  misses:
    - {ExtendedProperties: [{Name: UserAgent, Value: Mozilla/5.0}]}
