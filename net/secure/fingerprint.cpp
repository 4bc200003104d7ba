#include "net/secure/fingerprint.hpp"

#include <fmt/format.h>
#include <kj/encoding.h>
#include <sodium.h>

#include "net/base/user_text.hpp"
#include "tickwire/credentials.hpp"

namespace tickwire {
namespace {

constexpr std::size_t fingerprint_digits = 32;

std::string group_digits(std::string_view digits) {
  std::string text;
  for (std::size_t at = 0; at < digits.size(); at += 4) {
    if (at > 0) text += '-';
    text += digits.substr(at, 4);
  }
  return text;
}

}  // namespace

std::string secure::fingerprint(const noise::DhKey& key) {
  std::array<std::uint8_t, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), key.data(), key.size());
  return group_digits(kj::encodeHex({hash.data(), fingerprint_digits / 2}).cStr());
}

std::string parse_fingerprint(std::string_view text) {
  std::string digits = ascii_lowercase(trim_user_text(text));
  std::erase_if(digits,
                [](char letter) { return letter == '-' || letter == ':' || letter == ' '; });
  if (digits.size() != fingerprint_digits ||
      digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw UsageError{fmt::format(
        "{} is not a fingerprint; expected the {} hexadecimal digits that the server's log shows",
        quote_user_text(text), fingerprint_digits)};
  }
  return group_digits(digits);
}

}  // namespace tickwire
