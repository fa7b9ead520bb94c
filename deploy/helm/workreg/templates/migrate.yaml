{{- $context := dict "root" . "component" "migrate" "values" .Values.defaults -}}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "workreg.name" . }}-migrate
  labels: {{- include "workreg.labels" $context | nindent 4 }}
  annotations:
    # If the migration fails, Helm changes no worker. The Job and its log stay until the next upgrade.
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  backoffLimit: 3
  template:
    metadata:
      labels: {{ merge (include "workreg.labels" $context | fromYaml) .Values.defaults.podLabels | toJson }}
      annotations: {{ toJson .Values.defaults.podAnnotations }}
    spec:
      {{- include "workreg.pod" $context | nindent 6 }}
      restartPolicy: Never
      containers:
        - {{ include "workreg.container" $context | indent 10 | trim }}
          args: [migrate{{ if .Values.restored }}, --restored{{ end }}{{ with .Values.restoredAccess }}, --{{ . }}{{ end }}]
