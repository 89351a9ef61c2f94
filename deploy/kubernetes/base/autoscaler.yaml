apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: paraphrased
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: paraphrased}
  minReplicas: 2
  maxReplicas: 20
  # A class hands in at once, and the queue holds only a fraction of a second.
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
