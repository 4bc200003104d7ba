// IP addresses and host names as text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "net/base/ip.hpp"
#include "tickwire/types.hpp"

namespace tickwire {

/// A separate type, so that a program whose option is not --port can give other advice.
class PortInUse : public Error {
 public:
  explicit PortInUse(std::uint16_t port);
};

bool is_host_name(std::string_view text);
std::optional<Address> parse_ip(const std::string& literal);
std::string format_ip(const Ip& ip);

}  // namespace tickwire
