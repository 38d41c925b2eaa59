items:
- &p
  kind: Pod
  metadata: {name: p, namespace: n}
  spec:
    nodeName: node-1
    nodeSelector: {a: b}
    runtimeClassName: nvidia
    securityContext: {runAsUser: 1, runAsGroup: 2}
    affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Gt, values: ["1"]}], matchFields: []}]}}}
    containers:
    - {name: c, image: a, command: [$(A)], args: [$$], workingDir: /w, volumeMounts: [{mountPath: /m}], resources: {limits: {nvidia.com/gpu: 1}, claims: []},
       envFrom: [{configMapRef: {name: m}, prefix: P}], env: [{name: A, value: $(PK)}, {name: B, valueFrom: {configMapKeyRef: {name: m, key: K}}}]}
- {<<: *p}
---
{kind: ConfigMap, metadata: {name: m, namespace: n}, data: {K: v}}
