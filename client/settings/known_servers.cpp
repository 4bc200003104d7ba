#include "client/settings/known_servers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "client/settings/user_file.hpp"
#include "net/base/user_text.hpp"
#include "net/platform/address.hpp"
#include "tickwire/credentials.hpp"

namespace client {
namespace {

constexpr std::string_view known_servers_heading =
    "# The servers that tickwire-client has joined: an address and a fingerprint on each line.\n"
    "# Delete a line to forget that server's key.\n";

struct KnownServerLine {
  std::string_view text;
  /// Both are empty for a comment, a blank line or a damaged line.
  std::string id{};
  std::string fingerprint{};
  std::string error{};
};

KnownServerLine parse_known_server(std::string_view text) {
  const std::string_view entry = tickwire::trim_user_text(text.substr(0, text.find('#')));
  if (entry.empty()) return {text};

  const std::size_t gap = std::min(entry.find_first_of(tickwire::whitespace), entry.size());
  try {
    return {text, server_id(tickwire::parse_host(entry.substr(0, gap))),
            tickwire::parse_fingerprint(tickwire::trim_user_text(entry.substr(gap)))};
  } catch (const tickwire::UsageError& error) {
    return {.text = text, .error = error.what()};
  }
}

std::vector<KnownServerLine> parse_known_servers(std::string_view text) {
  if (tickwire::starts_as_utf16(text)) throw tickwire::Error{"it is UTF-16; save it as UTF-8"};

  std::vector<KnownServerLine> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines.push_back(parse_known_server(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

// Keeps every other line as it is, even a damaged one.
std::string with_fingerprint(const std::string& text, const std::string& id,
                             const std::string& fingerprint) {
  std::string edited{text.empty() ? known_servers_heading : ""};
  std::size_t others = 0;
  for (const KnownServerLine& line : parse_known_servers(text)) {
    if (line.id == id) continue;
    edited.append(line.text) += '\n';
    others += line.id.empty() ? 0 : 1;
  }
  if (fingerprint.empty()) return edited;

  if (others >= KnownServers::max_servers) {
    throw tickwire::Error{
        fmt::format("it has room for {} servers; delete some lines", KnownServers::max_servers)};
  }
  return edited + fmt::format("{} {}\n", id, fingerprint);
}

}  // namespace

std::string server_id(const tickwire::HostAndPort& server) {
  if (std::optional<tickwire::Address> address = tickwire::parse_ip(server.host)) {
    address->port = server.port;
    return tickwire::to_string(*address);
  }

  std::string host = tickwire::ascii_lowercase(server.host);
  if (host.ends_with('.')) host.pop_back();
  return fmt::format("{}:{}", host, server.port);
}

KnownServers::KnownServers(const std::filesystem::path& folder)
    : file_{folder.empty() ? folder : folder / "known-servers"} {
  load();
}

std::string KnownServers::fingerprint_of(const std::string& id) {
  return load()[id];
}

std::string KnownServers::id_of(const std::string& fingerprint) {
  for (const auto& [id, known] : load()) {
    if (known == fingerprint) return id;
  }
  return {};
}

void KnownServers::remember(const std::string& id, const std::string& fingerprint) {
  if (fingerprint_of(id) == fingerprint) return;

  try {
    if (file_.empty()) throw tickwire::Error{"there is no home folder"};
    edit_user_file(
        file_, [&](const std::string& text) { return with_fingerprint(text, id, fingerprint); });
    unsaved_.erase(id);
    write_problem_.clear();
  } catch (const tickwire::Error& error) {
    unsaved_[id] = fingerprint;
    write_problem_ = fmt::format("Cannot store a server's key{}: {}",
                                 file_.empty() ? "" : " in " + file_.string(), error.what());
  }
}

KnownServers::Fingerprints KnownServers::load() {
  Fingerprints fingerprints;
  read_problem_.clear();
  try {
    const std::string text = read_user_file(file_);
    int number = 0;
    for (const KnownServerLine& line : parse_known_servers(text)) {
      ++number;
      if (!line.id.empty()) fingerprints[line.id] = line.fingerprint;
      if (line.error.empty() || !read_problem_.empty()) continue;
      read_problem_ =
          fmt::format("Line {} of {} is ignored: {}", number, file_.string(), line.error);
    }
  } catch (const tickwire::Error& error) {
    read_problem_ = fmt::format("Servers' keys are not checked, because {} cannot be read: {}",
                                file_.string(), error.what());
  }

  for (const auto& [id, fingerprint] : unsaved_) fingerprints[id] = fingerprint;
  return fingerprints;
}

}  // namespace client
