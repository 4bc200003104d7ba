# Runs several servers, each a world of its own on ports that Nomad picks.
#   nomad job run -var servers=3 server/deploy/tickwire.nomad.hcl
#   nomad service info tickwire

variable "servers" {
  type    = number
  default = 3
}

variable "program" {
  description = "Where tickwire-server is on every node."
  default     = "/usr/local/bin/tickwire-server"
}

variable "user" {
  description = "Who runs it. Empty is whoever runs Nomad."
  default     = "nobody"
}

variable "saves" {
  description = "A folder that the user can write to, for one save a server. Empty saves nothing."
  default     = ""
}

variable "options" {
  description = "Further options for every server, such as --config and a file."
  type        = list(string)
  default     = []
}

job "tickwire" {
  type = "service"

  group "servers" {
    count = var.servers

    network {
      port "game" {}
      port "http" {}
    }

    # A server that ends or hangs is started again on the same ports, which its players know. Past
    # this many failures, Nomad places a new one.
    restart {
      attempts = 5
      interval = "10m"
      delay    = "2s"
      mode     = "fail"
    }

    task "server" {
      driver = "raw_exec"
      user   = var.user

      config {
        command = var.program
        args = concat(
          ["--name", "tickwire ${NOMAD_ALLOC_INDEX}"],
          ["--port", "${NOMAD_PORT_game}", "--http", "${NOMAD_ADDR_http}"],
          var.saves == "" ? [] : ["--save", "${var.saves}/world-${NOMAD_ALLOC_INDEX}.db"],
          var.options,
        )
      }

      # Time to tell the players and to finish the save.
      kill_signal  = "SIGTERM"
      kill_timeout = "15s"

      resources {
        cpu    = 300
        memory = 256
      }

      service {
        name     = "tickwire"
        provider = "nomad"
        port     = "game"

        # Nomad has no check for UDP, so it asks over HTTP whether the game still ticks.
        check {
          type     = "http"
          port     = "http"
          path     = "/healthz"
          interval = "5s"
          timeout  = "2s"

          check_restart {
            limit = 3
            grace = "10s"
          }
        }
      }

      service {
        name     = "tickwire-http"
        provider = "nomad"
        port     = "http"
      }
    }
  }
}
