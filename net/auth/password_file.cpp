// Reads a password file, however an editor or a shell saved it. No error shows its contents.
#include <fmt/format.h>
#include <kj/encoding.h>

#include <algorithm>

#include "net/auth/secrets.hpp"
#include "net/base/user_text.hpp"
#include "net/platform/files.hpp"
#include "tickwire/credentials.hpp"

namespace tickwire {
namespace {

// A password in another encoding would never match the same password typed into the window.
bool is_plain_utf8(std::string_view text) {
  const auto is_control = [](unsigned char byte) {
    return byte < ' ' && whitespace.find(static_cast<char>(byte)) == std::string_view::npos;
  };
  return std::ranges::none_of(text, is_control) &&
         !kj::encodeUtf32({text.data(), text.size()}).hadErrors;
}

}  // namespace

std::string read_password_file(const std::filesystem::path& file) {
  try {
    const SecretString text{read_small_file(file)};
    const std::string_view password = trim_user_text(text);
    if (password.empty()) throw Error{"it is empty"};
    if (!is_plain_utf8(password)) throw Error{"it is not plain text; save it as UTF-8"};
    if (password.find_first_of("\r\n") != std::string_view::npos) {
      throw Error{"it has more than one line; it should hold the password alone"};
    }
    return std::string{password};
  } catch (const Error& error) {
    throw UsageError{
        fmt::format("cannot use the password file {}: {}", file.string(), error.what())};
  }
}

}  // namespace tickwire
