# Values for the chart prometheus-community/prometheus-adapter, which serves what workreg's autoscalers ask for.
rules:
  custom:
    - seriesQuery: '{__name__=~"workreg_(requests_in_hand|event_streams)",namespace!="",pod!=""}'
      resources:
        overrides:
          namespace: {resource: namespace}
          pod: {resource: pod}
      metricsQuery: avg by (<<.GroupBy>>) (avg_over_time(<<.Series>>{<<.LabelMatchers>>}[2m]))
  external:
    # Every worker reports the same backlog, and an autoscaler would add their values up.
    - seriesQuery: '{__name__=~"workreg_(outbox_age_seconds|stale_items|consumer_lag)",namespace!=""}'
      resources:
        overrides:
          namespace: {resource: namespace}
      metricsQuery: max(<<.Series>>{<<.LabelMatchers>>})
