// Loads or creates a key file. The file is one line: "tickwire-key 1 ", then the seed and the
// public key in hexadecimal. The public key acts as a checksum, since a damaged seed is also a
// valid key.
#include <fmt/format.h>
#include <sodium.h>

#include "net/auth/secrets.hpp"
#include "net/base/user_text.hpp"
#include "net/platform/files.hpp"
#include "net/platform/platform.hpp"
#include "tickwire/credentials.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view key_file_prefix = "tickwire-key ";
constexpr std::string_view key_file_prefix_v1 = "tickwire-key 1 ";
constexpr std::size_t key_digits = 2 * sizeof(PublicKey);

SecretString to_line(const SecretKey& key) {
  SecretString line{std::string{key_file_prefix_v1}};
  line.reserve(line.size() + 2 * (key_digits + 1));
  const auto append = [&](const auto& bytes, char end) {
    line.resize(line.size() + key_digits + 1);
    sodium_bin2hex(&line[line.size() - key_digits - 1], key_digits + 1, bytes.data(), bytes.size());
    line.back() = end;
  };
  append(key.seed, ' ');
  append(public_key(key), '\n');
  return line;
}

SecretKey read_key(const fs::path& file) {
  if (!fs::is_regular_file(file)) throw Error{"it is not a file"};
  const SecretString text{read_small_file(file)};
  const SecretString line{ascii_lowercase(trim_user_text(text))};
  if (!line.starts_with(key_file_prefix)) throw Error{"it holds no key"};
  if (!line.starts_with(key_file_prefix_v1)) throw Error{"it is from a newer version, or damaged"};

  SecretKey key;
  const auto digits = std::string_view{line}.substr(key_file_prefix_v1.size(), key_digits);
  const bool intact =
      sodium_hex2bin(key.seed.data(), key.seed.size(), digits.data(), digits.size(), nullptr,
                     nullptr, nullptr) == 0 &&
      equal_in_constant_time(bytes_of(trim_user_text(to_line(key))), bytes_of(line));
  if (!intact) throw Error{"it is damaged"};
  return key;
}

void create_key(const fs::path& file) {
  SecretKey key;
  system_platform().fill_secret(std::as_writable_bytes(std::span{key.seed}));
  fs::create_directories(fs::absolute(file).parent_path());
  create_private_file(file, to_line(key));
  wipe(&key, sizeof key);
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
