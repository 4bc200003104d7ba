apiVersion: 1

providers:
  - name: tickwire
    type: file
    options:
      path: /etc/grafana/dashboards
