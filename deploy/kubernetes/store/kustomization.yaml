# The base, with a store. The secret paraphrased-store has PostgreSQL's address and the teachers' keys.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: paraphrased
      spec:
        template:
          spec:
            containers:
              - name: server
                env:
                  - name: PARAPHRASED_STORE
                    valueFrom:
                      secretKeyRef: {name: paraphrased-store, key: address}
                  - {name: PARAPHRASED_TEACHER_KEYS_FILE, value: /teachers/keys}
                resources:
                  requests: {memory: 650Mi}
                  limits: {memory: 896Mi}
                volumeMounts:
                  - {name: teachers, mountPath: /teachers, readOnly: true}
            volumes:
              - name: teachers
                secret:
                  secretName: paraphrased-store
                  defaultMode: 0440
                  items: [{key: teacher-keys, path: keys}]
