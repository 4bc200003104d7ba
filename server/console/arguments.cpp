#include "server/console/arguments.hpp"

#include <fmt/format.h>

#include "net/base/ip.hpp"
#include "net/base/user_text.hpp"
#include "world/rules/players/bans.hpp"
#include "world/shared/text.hpp"

namespace hosting {
namespace {

using cubes::clean_text;
using tickwire::UsageError;

// A shorter prefix is more likely to be a typing mistake than a wish to ban most of the world.
constexpr int min_prefix_bits = 8;

std::optional<tickwire::Address> parse_ip(const std::string& text) {
  // Rejects words such as "all", which are valid only as bind addresses.
  if (text.find_first_of(".:") == std::string::npos) return std::nullopt;
  try {
    const tickwire::Address address{.ip = tickwire::parse_bind_address(text).ip};
    return address == tickwire::Address{} ? std::nullopt : std::optional{address};
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

}  // namespace

std::pair<std::string, std::string> split_once(std::string_view separator, std::string_view text) {
  const std::size_t at = text.find(separator);
  if (at == std::string_view::npos) return {clean_text(text), ""};
  return {clean_text(text.substr(0, at)), clean_text(text.substr(at + separator.size()))};
}

// Names contain no colon, and addresses no space. But an address such as fd00:: ends in colons.
std::pair<std::string, std::string> target_and_reason(const std::string& text) {
  const std::string first_word = split_once(" ", text).first;
  const std::size_t from =
      first_word.ends_with("::") && parse_ip(first_word) ? first_word.size() : 0;
  auto [target, reason] = split_once(": ", text.substr(from) + " ");
  if (from > 0) target = clean_text(first_word + " " + target);
  return {target, clean_text(reason, cubes::max_line_bytes)};
}

std::pair<std::string, std::optional<std::chrono::seconds>> target_and_period(
    const std::string& text) {
  constexpr std::string_view separator = " for ";
  const std::string lower = tickwire::ascii_lowercase(text);
  const std::size_t at = lower.rfind(separator);
  const std::string time =
      at == std::string::npos ? "" : clean_text(lower.substr(at + separator.size()));
  if (time.find_first_of("0123456789") == std::string::npos) return {text, std::nullopt};

  const std::optional<std::chrono::seconds> period = cubes::parse_period(time);
  if (!period) {
    throw UsageError{fmt::format("expected a time such as 30s, 10m, 2h or 7d, up to {}d, not '{}'",
                                 cubes::max_period.count(), time)};
  }
  return {clean_text(text.substr(0, at)), period};
}

// Names contain no brackets, so a name cannot be mistaken for a [NUMBER] or an [ADDRESS].
std::optional<std::uint16_t> bracketed_number(std::string_view text) {
  if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
  return tickwire::parse_integer<std::uint16_t>(text.substr(1, text.size() - 2));
}

std::optional<cubes::Ban> parse_subnet(const std::string& text) {
  const auto [address_text, bits_text] = split_once("/", text);
  const std::optional<tickwire::Address> address = parse_ip(address_text);
  if (!address) return std::nullopt;

  const int all_bits = cubes::address_bits(*address);
  const std::optional<int> bits =
      text.find('/') == std::string::npos ? all_bits : tickwire::parse_integer<int>(bits_text);
  if (!bits || *bits < min_prefix_bits || *bits > all_bits) {
    throw UsageError{fmt::format("expected a prefix length from {} to {}, not '{}'",
                                 min_prefix_bits, all_bits, bits_text)};
  }
  return cubes::Ban{.address = cubes::subnet_of(*address, *bits),
                    .prefix_bits = *bits < all_bits ? bits : std::nullopt};
}

}  // namespace hosting
