Workspace administrator role granted:
  shape: workspace
  hits:
    - {name: ASSIGN_ROLE}
  misses:
    - {name: UNASSIGN_ROLE}
Domain-wide delegation granted:
  shape: workspace
  hits:
    - {name: AUTHORIZE_API_CLIENT_ACCESS}
  misses:
    - {name: REMOVE_API_CLIENT_ACCESS}
Two-step verification turned off:
  shape: workspace
  hits:
    - {name: 2sv_disable}
  misses:
    - {name: 2sv_enroll}
Google flagged the sign-in:
  shape: workspace
  hits:
    - {name: suspicious_login}
  misses:
    - {name: login_success}
Workspace mail forwarded or exported:
  shape: workspace
  hits:
    - {name: email_forwarding_out_of_domain}
  misses:
    - {name: password_edit}
Google Cloud resource made public:
  shape: gcp
  hits:
    - protoPayload.methodName: storage.setIamPermissions
      protoPayload.serviceData.policyDelta.bindingDeltas:
        - action: ADD
          member: allUsers
  misses:
    - protoPayload.serviceData.policyDelta.bindingDeltas:
        - action: REMOVE
          member: allUsers
Powerful Google Cloud role granted:
  shape: gcp
  hits:
    - protoPayload.methodName: SetIamPolicy
      protoPayload.serviceData.policyDelta.bindingDeltas:
        - action: ADD
          role: roles/owner
  misses:
    - protoPayload.serviceData.policyDelta.bindingDeltas:
        - action: ADD
          role: roles/viewer
Service account key created:
  shape: gcp
  hits:
    - {protoPayload.methodName: google.iam.admin.v1.CreateServiceAccountKey}
  misses:
    - {protoPayload.methodName: google.iam.admin.v1.ListServiceAccountKeys}
Google Cloud logging removed:
  shape: gcp
  hits:
    - {protoPayload.methodName: google.logging.v2.ConfigServiceV2.DeleteSink}
  misses:
    - {protoPayload.methodName: google.logging.v2.ConfigServiceV2.CreateSink}
Instance keys or start-up script changed:
  shape: gcp
  hits:
    - protoPayload.methodName: v1.compute.instances.setMetadata
      protoPayload.metadata.addedMetadataKeys: [ssh-keys]
  misses:
    - {protoPayload.metadata.addedMetadataKeys: [team]}
Google Cloud firewall opened:
  shape: gcp
  hits:
    - protoPayload.methodName: v1.compute.firewalls.insert
      protoPayload.request.sourceRanges: [0.0.0.0/0]
  misses:
    - {protoPayload.request.sourceRanges: [10.0.0.0/8]}
