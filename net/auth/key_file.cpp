// Loads or creates a key file. The file is one line: "tickwire-key 1 ", then the seed and the
// public key in hexadecimal. The public key acts as a checksum, since a damaged seed is also a
// valid key.
#include <fmt/format.h>
#include <kj/encoding.h>

#include <algorithm>

#include "net/base/user_text.hpp"
#include "net/platform/files.hpp"
#include "net/platform/platform.hpp"
#include "tickwire/credentials.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view key_file_prefix = "tickwire-key ";
constexpr std::string_view key_file_prefix_v1 = "tickwire-key 1 ";

std::string to_line(const SecretKey& key) {
  const auto hex = [](const auto& bytes) { return kj::encodeHex({bytes.data(), bytes.size()}); };
  return fmt::format("{}{} {}", key_file_prefix_v1, hex(key.seed).cStr(),
                     hex(public_key(key)).cStr());
}

SecretKey read_key(const fs::path& file) {
  if (!fs::is_regular_file(file)) throw Error{"it is not a file"};
  const std::string line = ascii_lowercase(trim_user_text(read_small_file(file)));
  if (!line.starts_with(key_file_prefix)) throw Error{"it holds no key"};
  if (!line.starts_with(key_file_prefix_v1)) throw Error{"it is from a newer version, or damaged"};

  SecretKey key;
  const std::string digits = line.substr(key_file_prefix_v1.size(), 2 * key.seed.size());
  const auto seed = kj::decodeHex({digits.data(), digits.size()});
  std::ranges::copy(seed.begin(), seed.end(), key.seed.begin());
  if (to_line(key) != line) throw Error{"it is damaged"};
  return key;
}

void create_key(const fs::path& file) {
  SecretKey key;
  system_platform().fill_secret(std::as_writable_bytes(std::span{key.seed}));
  fs::create_directories(fs::absolute(file).parent_path());
  create_private_file(file, to_line(key) + "\n");
}

}  // namespace

SecretKey load_or_create_key(const fs::path& file) {
  std::string cause;
  try {
    if (!fs::exists(fs::symlink_status(file))) create_key(file);
    return read_key(file);
  } catch (const fs::filesystem_error& error) {
    cause = error.code().message();
  } catch (const Error& error) {
    cause = error.what();
  }
  throw Error{fmt::format("cannot use the key file {}: {}", file.string(), cause)};
}

}  // namespace tickwire
