# Set `image` to where you pushed it, and make the secret first:
#   kubectl create secret generic harmonium --from-literal=HARMONIUM_TOKENS="$(openssl rand -hex 24)"
apiVersion: apps/v1
kind: Deployment
metadata:
  name: harmonium
spec:
  replicas: 2
  selector:
    matchLabels: {app: harmonium}
  template:
    metadata:
      labels: {app: harmonium}
    spec:
      automountServiceAccountToken: false
      # Or the Service below would set HARMONIUM_PORT to its own address.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: harmonium
          image: harmonium:0.1.0
          ports:
            - {name: http, containerPort: 8000}
          envFrom:
            - secretRef: {name: harmonium}
          env:
            - {name: HARMONIUM_PROXIES, value: "1"}  # the ingress
            - {name: HARMONIUM_WORKERS, value: "2"}
            - {name: HARMONIUM_WORKER_MEMORY, value: "2048"}
          # No CPU limit: throttling the pod would stall small requests along with the fits.
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {memory: 8Gi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 30
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}  # until the pod is out of the Service
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: harmonium
spec:
  selector: {app: harmonium}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: harmonium
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: harmonium}
