{{/* The prefix of every object's name. It leaves room for the longest role. */}}
{{- define "workreg.name" -}}
{{- $name := ternary .Release.Name (printf "%s-workreg" .Release.Name) (contains "workreg" .Release.Name) -}}
{{- $name | trunc 54 | trimSuffix "-" -}}
{{- end }}

{{/* These two take `root` and `component`. */}}
{{- define "workreg.selector" -}}
app.kubernetes.io/name: workreg
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/component: {{ .component }}
{{- end }}

{{- define "workreg.labels" -}}
{{ include "workreg.selector" . }}
app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}
