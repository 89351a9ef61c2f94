apiVersion: apps/v1
kind: Deployment
metadata:
  name: paraphrased
spec:
  # The autoscaler sets the number of replicas.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # The Service's own variables would begin with PARAPHRASED_ too.
      enableServiceLinks: false
      # The drain delay, a request's deadline, and time to send its answer.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: paraphrased}
      containers:
        - name: server
          image: paraphrased
          env:
            # With the wrong image the pod stops, and does not go by words alone.
            - {name: PARAPHRASED_ENCODER, value: /encoder}
            - {name: PARAPHRASED_PROFILES, value: /profiles}
            - {name: PARAPHRASED_API_KEYS_FILE, value: /keys/keys}
            - {name: PARAPHRASED_EXERCISES, value: /exercises}
          # For PARAPHRASED_LLM, PARAPHRASED_LLM_MODEL, and PARAPHRASED_LLM_KEY_FILE=/keys/llm.
          envFrom:
            - configMapRef: {name: paraphrased-settings, optional: true}
          ports:
            - {name: http, containerPort: 8080}
          resources:
            requests: {cpu: "2", memory: 450Mi}
            # The server starts a worker for each core of this limit, and Go never counts fewer than 2.
            limits: {cpu: "2", memory: 640Mi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 30
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            failureThreshold: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 3
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: profiles, mountPath: /profiles, readOnly: true}
            - {name: exercises, mountPath: /exercises, readOnly: true}
            - {name: keys, mountPath: /keys, readOnly: true}
      volumes:
        - name: profiles
          configMap: {name: paraphrased-profiles, optional: true}
        - name: exercises
          configMap: {name: paraphrased-exercises, optional: true}
        - name: keys
          secret: {secretName: paraphrased-keys, defaultMode: 0440}
