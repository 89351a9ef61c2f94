# The base, with the image from docker build --target words. It goes by words alone.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
images:
  - {name: paraphrased, newTag: words}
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
                  - {name: PARAPHRASED_ENCODER, value: none}
                resources:
                  requests: {cpu: "1", memory: 300Mi}
                  limits: {memory: 512Mi}
