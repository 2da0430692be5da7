Access elevated to every subscription:
  shape: azure
  hits:
    - {OperationNameValue: Microsoft.Authorization/elevateAccess/action}
  misses:
    - {OperationNameValue: Microsoft.Authorization/locks/write}
Azure logging or protection removed:
  shape: azure
  hits:
    - {OperationNameValue: Microsoft.Insights/diagnosticSettings/delete}
  misses:
    - {OperationNameValue: Microsoft.Insights/diagnosticSettings/write}
Command run on an Azure machine:
  shape: azure
  hits:
    - {OperationNameValue: Microsoft.Compute/virtualMachines/runCommand/action}
  misses:
    - {OperationNameValue: Microsoft.Compute/virtualMachines/start/action}
Azure disk exported:
  shape: azure
  hits:
    - {OperationNameValue: Microsoft.Compute/disks/beginGetAccess/action}
  misses:
    - {OperationNameValue: Microsoft.Compute/disks/write}
Azure role assigned or keys listed:
  shape: azure
  hits:
    - {OperationNameValue: Microsoft.Authorization/roleAssignments/write}
  misses:
    - {OperationNameValue: Microsoft.Authorization/roleAssignments/read}
Security product raised a serious alert:
  shape: defender
  hits:
    - {Severity: High}
  misses:
    - {Severity: Informational}
