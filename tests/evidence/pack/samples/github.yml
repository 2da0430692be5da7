Repository made public:
  shape: github
  hits:
    - {action: repo.access, visibility: public}
  misses:
    - {visibility: private}
Repository transferred or deleted:
  shape: github
  hits:
    - {action: repo.transfer_outgoing}
  misses:
    - {action: repo.archived}
Repositories cloned in bulk:
  shape: github
  times: 10
  hits:
    - {action: git.clone, repo: 'example/r{n}'}
  misses:
    - {repo: example/r}
Branch protection removed or bypassed:
  shape: github
  hits:
    - {action: protected_branch.destroy}
  misses:
    - {action: protected_branch.create}
Organisation safeguard turned off:
  shape: github
  hits:
    - {action: org.disable_two_factor_requirement}
  misses:
    - {action: org.enable_two_factor_requirement}
Code scanning turned off or bypassed:
  shape: github
  hits:
    - {action: repository_secret_scanning.disable}
  misses:
    - {action: repository_secret_scanning.enable}
Organisation owner added:
  shape: github
  hits:
    - {action: org.update_member, permission: admin}
  misses:
    - {permission: read}
Key, hook or runner added:
  shape: github
  hits:
    - {action: public_key.create}
  misses:
    - {action: public_key.delete}
Outside access granted:
  shape: github
  hits:
    - {action: integration_installation.create}
  misses:
    - {action: integration_installation.destroy}
Workflow run erased:
  shape: github
  hits:
    - {action: workflows.delete_workflow_run}
  misses:
    - {action: workflows.completed_workflow_run}
