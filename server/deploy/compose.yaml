# The server, with Prometheus and a Grafana dashboard at http://127.0.0.1:3000.
#   docker compose -f server/deploy/compose.yaml up --detach --build
name: tickwire

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

services:
  tickwire:
    <<: *confined
    build:
      context: ../..
      dockerfile: server/deploy/Dockerfile
    # The HTTP port is not published, so only these containers and their host reach it.
    command:
      - --config
      - /etc/tickwire.toml
      - --save
      - /data/world.db
      - --key-file
      - /data/tickwire/server-key
      - --http
      - 0.0.0.0:9777
    ports: ["7777:7777/udp"]
    volumes:
      - ../tickwire.toml:/etc/tickwire.toml:ro
      - world:/data
      # To set a password, uncomment the line below, and password-file in tickwire.toml. User 10001
      # must be able to read the file.
      #- ../password:/etc/password:ro
    read_only: true
    tmpfs: [/tmp]
    # For the console: docker compose attach tickwire
    stdin_open: true
    tty: true

  prometheus:
    <<: *confined
    image: prom/prometheus:v2.53.4
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - history:/prometheus

  grafana:
    <<: *confined
    image: grafana/grafana:11.6.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      # Anyone on this machine can view the dashboard. There is no admin account to attack.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/tickwire.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
    volumes:
      - ./grafana/datasource.yml:/etc/grafana/provisioning/datasources/prometheus.yml:ro
      - ./grafana/provider.yml:/etc/grafana/provisioning/dashboards/tickwire.yml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/tickwire.json:ro

volumes:
  world:
  history:
