# Runs several servers, each with its own world, on ports that Nomad picks.
#   nomad job run -var servers=3 server/deploy/tickwire.nomad.hcl
#   nomad service info tickwire

variable "servers" {
  type    = number
  default = 3
}

variable "program" {
  description = "The path of tickwire-server on every node."
  default     = "/usr/local/bin/tickwire-server"
}

variable "user" {
  description = "The user that runs the servers. Empty means the user that runs Nomad."
  default     = "nobody"
}

variable "saves" {
  description = "A folder that the user can write, for each server's save and key. Empty turns saving off."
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

    # A server that exits or hangs is restarted on the same ports, so its players can reconnect.
    # After this many failures, Nomad schedules a new server instead.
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
          # Without that folder, the key lasts as long as the allocation, and so as long as its ports.
          ["--key-file"],
          var.saves == "" ? ["${NOMAD_TASK_DIR}/server.key"] : ["${var.saves}/server-${NOMAD_ALLOC_INDEX}.key"],
          var.options,
        )
      }

      # Allows time to notify the players and finish the save.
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

        # Nomad has no UDP health check, so it checks over HTTP that the game is still ticking.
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
