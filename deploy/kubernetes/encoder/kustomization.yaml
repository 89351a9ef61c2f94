# The base, with the image tagged encoder.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
images:
  - {name: paraphrased, newTag: encoder}
