groups:
  - name: workreg
    rules:
      - alert: WorkregRequestsFail
        expr: >-
          sum(rate(workreg_requests_total{code=~".*(unavailable|busy)"}[5m]))
          / sum(rate(workreg_requests_total[5m])) > 0.01
        for: 5m
        annotations:
          summary: Over 1% of requests get a 503. The label `code` says why.
      - alert: WorkregWarningsAreLate
        expr: histogram_quantile(0.99, sum by (le) (rate(workreg_warning_seconds_bucket[5m]))) > 5
        for: 10m
        annotations:
          summary: Warnings take over five seconds to follow a change.
      - alert: WorkregOutboxIsStuck
        expr: max(workreg_outbox_age_seconds) > 30
        for: 2m
        annotations:
          summary: No relay is running, or JetStream is unavailable.
      - alert: WorkregOverlapsAreStale
        expr: max(workreg_stale_age_seconds) > 30
        for: 2m
        annotations:
          summary: The overlap workers and the sweeper are missing or behind.
      - alert: WorkregConsumerLags
        expr: max by (queue) (workreg_consumer_lag) > 100
        for: 5m
        annotations:
          summary: The workers of this queue are missing or behind.
      - alert: WorkregHasParkedWork
        expr: max(workreg_parked) > 0
        annotations:
          summary: See `stream.parked` and `overlap.recompute_failed` in the logs; then run `workreg-server parked retry`.
      - alert: WorkregIsGone
        expr: absent(workreg_outbox_age_seconds)
        for: 2m
        annotations:
          summary: No worker is being scraped.
