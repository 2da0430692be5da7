Okta push fatigue:
  shape: okta
  times: 3
  hits:
    - {eventType: user.mfa.okta_verify.deny_push}
  misses:
    - {eventType: system.push.send_factor_verify_push}
Okta password spraying:
  shape: okta
  times: 5
  hits:
    - eventType: user.session.start
      outcome.result: FAILURE
      actor.alternateId: u{n}@example.com
  misses:
    - {actor.alternateId: u@example.com}
Okta password guessing:
  shape: okta
  times: 8
  hits:
    - {eventType: user.session.start, outcome.result: FAILURE}
  misses:
    - {outcome.result: SUCCESS}
Okta session used from two countries:
  shape: okta
  times: 2
  hits:
    - eventType: user.authentication.sso
      authenticationContext.externalSessionId: session-one
      client.geographicalContext.country: Country {n}
  misses:
    - {client.geographicalContext.country: Country}
Okta threat or user report:
  shape: okta
  hits:
    - {eventType: user.account.report_suspicious_activity_by_enduser}
  misses:
    - {eventType: user.account.update_profile}
Okta sign-in through an anonymiser or known threat:
  shape: okta
  hits:
    - {eventType: user.session.start, securityContext.isProxy: true}
  misses:
    - {securityContext.isProxy: false}
Okta administrator role granted:
  shape: okta
  hits:
    - {eventType: user.account.privilege.grant}
  misses:
    - {eventType: user.account.privilege.revoke}
Okta API token created:
  shape: okta
  hits:
    - {eventType: system.api_token.create}
  misses:
    - {eventType: system.api_token.revoke}
Okta factor removed:
  shape: okta
  hits:
    - {eventType: user.mfa.factor.reset_all}
  misses:
    - {eventType: user.mfa.factor.update}
Okta factor enrolled:
  shape: okta
  hits:
    - {eventType: user.mfa.factor.activate}
  misses:
    - {eventType: user.mfa.factor.update}
Okta identity provider added:
  shape: okta
  hits:
    - {eventType: system.idp.lifecycle.create}
  misses:
    - {eventType: system.idp.lifecycle.deactivate}
Okta policy or log stream removed:
  shape: okta
  hits:
    - {eventType: policy.rule.deactivate}
  misses:
    - {eventType: policy.rule.add}
Okta impersonation:
  shape: okta
  hits:
    - {eventType: user.session.impersonation.initiate}
  misses:
    - {eventType: user.session.impersonation.end}
