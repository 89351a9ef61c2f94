apiVersion: v1
kind: Service
metadata:
  name: paraphrased
spec:
  ports:
    - {name: http, port: 80, targetPort: http}
