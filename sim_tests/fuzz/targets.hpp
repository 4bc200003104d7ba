// The fuzz targets: one function of arbitrary bytes for each format that tickwire decodes.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

using Seeds = std::vector<std::string>;

struct FuzzTarget {
  std::string_view name;
  /// True if the input was accepted as valid. Throws or crashes only on a bug in tickwire.
  bool (*feed)(std::string_view input);
  /// Valid inputs for the fuzzer to start from.
  Seeds (*seeds)();
};

inline void check_invariant(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error{std::string{"invariant violated: "} + invariant};
}

bool feed_server(std::string_view input);
bool feed_client(std::string_view input);
bool feed_encryption(std::string_view input);
bool feed_proofs(std::string_view input);
bool feed_discovery(std::string_view input);
bool feed_link(std::string_view input);
bool feed_trace(std::string_view input);
bool feed_scenario(std::string_view input);
bool feed_replay(std::string_view input);

Seeds server_seeds();
Seeds client_seeds();
Seeds encryption_seeds();
Seeds proofs_seeds();
Seeds discovery_seeds();
Seeds link_seeds();
Seeds trace_seeds();
Seeds scenario_seeds();
Seeds replay_seeds();

inline constexpr std::array<FuzzTarget, 9> targets{
    {{"server", feed_server, server_seeds},
     {"client", feed_client, client_seeds},
     {"encryption", feed_encryption, encryption_seeds},
     {"proofs", feed_proofs, proofs_seeds},
     {"discovery", feed_discovery, discovery_seeds},
     {"link", feed_link, link_seeds},
     {"trace", feed_trace, trace_seeds},
     {"scenario", feed_scenario, scenario_seeds},
     {"replay", feed_replay, replay_seeds}}};

}  // namespace fuzz
