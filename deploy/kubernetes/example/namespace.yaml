apiVersion: v1
kind: Namespace
metadata:
  name: paraphrased
  labels:
    pod-security.kubernetes.io/enforce: restricted
