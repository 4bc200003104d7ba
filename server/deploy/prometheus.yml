global:
  scrape_interval: 5s

scrape_configs:
  - job_name: tickwire
    static_configs:
      - targets: ["tickwire:9777"]
