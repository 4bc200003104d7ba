// The keys of the servers that the user has joined. A file error never stops the game.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "tickwire/address.hpp"

namespace client {

/// The name under which a server's key is kept: its host and port, as typed or as the LAN list
/// gives them, in one spelling. A host name is not resolved, since DNS could lead to a false
/// server.
std::string server_id(const tickwire::HostAndPort& server);

/// Each call reads the file again, so that two windows see each other's changes. A change that
/// cannot be written still holds until the window closes.
class KnownServers {
 public:
  static constexpr std::size_t max_servers = 1000;

  /// Uses the file known-servers in `folder`, which is empty if the user has no home folder.
  explicit KnownServers(const std::filesystem::path& folder);

  /// Empty for an unknown server.
  std::string fingerprint_of(const std::string& id);
  /// The id of a server with this key, or empty.
  std::string id_of(const std::string& fingerprint);

  void remember(const std::string& id, const std::string& fingerprint);
  void forget(const std::string& id) { remember(id, ""); }

  /// Why a key could not be read or stored, or empty.
  [[nodiscard]] const std::string& problem() const {
    return read_problem_.empty() ? write_problem_ : read_problem_;
  }

 private:
  using Fingerprints = std::map<std::string, std::string>;

  Fingerprints load();

  std::filesystem::path file_;
  Fingerprints unsaved_;
  std::string read_problem_;
  std::string write_problem_;
};

}  // namespace client
