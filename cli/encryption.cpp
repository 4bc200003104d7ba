#include "cli/encryption.hpp"

#include "tickwire/credentials.hpp"

namespace cli {

void declare_server_key(CommandLine& line, std::string& fingerprint) {
  line.custom(
      "--server-key", "TEXT", "Join only a server with this fingerprint, from its log",
      [&fingerprint](const std::string& text) { fingerprint = tickwire::parse_fingerprint(text); });
}

std::optional<std::string> security_warning(const tickwire::ServerSecurity& security) {
  std::string warning;
  if (!security.encrypted) {
    warning =
        "the connection is not private, since the server speaks only protocol 1; if it is a false "
        "server, it can join the real one with your password and key";
  }
  if (security.password_unused) {
    warning += warning.empty() ? "" : "; ";
    warning += "the server asked for no password, so it may not be the one that you meant";
  }
  return warning.empty() ? std::nullopt : std::optional{warning};
}

}  // namespace cli
