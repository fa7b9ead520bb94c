{{- range $role, $own := .Values.roles }}
{{- $values := mergeOverwrite (deepCopy $.Values.defaults) $own }}
{{- if $values.enabled }}
{{- $context := dict "root" $ "component" $role "values" $values }}
{{- $name := printf "%s-%s" (include "workreg.name" $) $role }}
{{- if and $own.autoscaling $own.autoscaling.enabled (not $values.autoscaling.metrics) }}
{{- fail (printf "roles.%s.autoscaling: this role has no lag to scale on, so give `metrics`" $role) }}
{{- end }}
{{- $isScaled := and $values.autoscaling.enabled $values.autoscaling.metrics }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  labels: {{- include "workreg.labels" $context | nindent 4 }}
spec:
  {{- if not $isScaled }}
  replicas: {{ $values.replicas }}
  {{- end }}
  selector:
    matchLabels: {{- include "workreg.selector" $context | nindent 6 }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {{ merge (include "workreg.labels" $context | fromYaml) $values.podLabels | toJson }}
      {{- $scraping := dict "prometheus.io/scrape" "true" "prometheus.io/port" "9422" }}
      annotations: {{ merge (dict) $values.podAnnotations $scraping | toJson }}
    spec:
      {{- include "workreg.pod" $context | nindent 6 }}
      # A worker needs up to 45 seconds to answer what it has taken, after the gateway's pause below.
      terminationGracePeriodSeconds: 50
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "workreg.selector" $context | nindent 14 }}
      containers:
        - {{ include "workreg.container" $context | indent 10 | trim }}
          args: [run, {{ $role }}]
          ports:
            - {name: metrics, containerPort: 9422}
            {{- if eq $role "gateway" }}
            - {name: http, containerPort: 8422}
            {{- end }}
          startupProbe:
            httpGet: {path: /livez, port: metrics}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /livez, port: metrics}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 4
          {{- if eq $role "gateway" }}
          # Proxies go on sending requests for a moment after a pod is told to stop.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  labels: {{- include "workreg.labels" $context | nindent 4 }}
spec:
  maxUnavailable: 1
  # While Postgres or NATS is away no pod is ready, and that must not hold up a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "workreg.selector" $context | nindent 6 }}
{{- if $isScaled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ $name }}
  labels: {{- include "workreg.labels" $context | nindent 4 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $name }}}
  minReplicas: {{ $values.autoscaling.minReplicas }}
  maxReplicas: {{ $values.autoscaling.maxReplicas }}
  metrics: {{ toJson $values.autoscaling.metrics }}
{{- end }}
{{- end }}
{{- end }}
