{{- if (mergeOverwrite (deepCopy .Values.defaults) .Values.roles.gateway).enabled }}
{{- $context := dict "root" . "component" "gateway" }}
{{- $name := printf "%s-gateway" (include "workreg.name" .) }}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- include "workreg.labels" $context | nindent 4 }}
  annotations: {{ toJson .Values.service.annotations }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "workreg.selector" $context | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.service.port }}, targetPort: http}
{{- if .Values.ingress.enabled }}
{{- $url := required "httpUrl: the Ingress takes its host from it" .Values.httpUrl | urlParse }}
{{- if trimSuffix "/" $url.path }}
{{- fail "httpUrl: a path needs a proxy that removes it, so make an Ingress of your own" }}
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $name }}
  labels: {{- include "workreg.labels" $context | nindent 4 }}
  annotations: {{ toJson .Values.ingress.annotations }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecretName }}
  tls:
    - {hosts: [{{ lower $url.hostname | quote }}], secretName: {{ quote . }}}
  {{- end }}
  rules:
    - host: {{ lower $url.hostname | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ $name }}, port: {name: http}}
{{- end }}
{{- end }}
