apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: paraphrased
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: paraphrased}
