{{- if .Values.podMonitor.enabled }}
{{- $labels := include "workreg.labels" (dict "root" . "component" "monitoring") | fromYaml }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include "workreg.name" . }}
  labels: {{ merge $labels .Values.podMonitor.labels | toJson }}
spec:
  selector:
    matchLabels: {{ pick $labels "app.kubernetes.io/name" "app.kubernetes.io/instance" | toJson }}
  podMetricsEndpoints:
    - port: metrics
{{- end }}
