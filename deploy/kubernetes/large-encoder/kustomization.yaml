# The base, with the image from docker build --target large-encoder.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
images:
  - {name: paraphrased, newTag: large-encoder}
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
                  - {name: PARAPHRASED_LARGE_ENCODER, value: /large-encoder}
                resources:
                  requests: {memory: 900Mi}
                  limits: {memory: 1280Mi}
                # It checks and quantises 870 MB of weights before it listens.
                startupProbe:
                  failureThreshold: 120
