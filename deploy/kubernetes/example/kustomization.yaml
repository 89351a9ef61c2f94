# Copy this folder, and name your own image. docs/operating.md shows how to create
# the keys and the profiles that the pods mount.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: paraphrased
resources:
  - ../base # or ../store, to keep marks; or ../large-encoder; or ../words, to go by words alone
  - namespace.yaml
images:
  - name: paraphrased
    newName: registry.example/paraphrased
    newTag: "1"
