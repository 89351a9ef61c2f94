# The base, with the image from docker build --target encoder.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
images:
  - {name: paraphrased, newTag: encoder}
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
                # With the wrong image the pod stops, and does not go by words alone.
                env:
                  - {name: PARAPHRASED_ENCODER, value: /encoder}
                resources:
                  requests: {cpu: "2", memory: 450Mi}
                  limits: {cpu: "2", memory: 640Mi}
  - patch: |-
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata:
        name: paraphrased
      spec:
        maxReplicas: 20
        # A class hands in at once, and the queue holds only a fraction of a second.
        metrics:
          - type: Resource
            resource:
              name: cpu
              target: {type: Utilization, averageUtilization: 60}
