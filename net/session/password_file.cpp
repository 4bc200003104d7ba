// A password file, however an editor or a shell saved it. No message shows what it holds.
#include <fmt/core.h>
#include <kj/encoding.h>

#include <algorithm>

#include "session/small_file.hpp"
#include "tickwire/credentials.hpp"
#include "transport/typed_text.hpp"

namespace tickwire {
namespace {

constexpr const char* not_text = "it is not plain text; save it as UTF-8";

// Windows PowerShell's ">" writes UTF-16, with a mark that tells the order of its bytes.
std::string as_utf8(std::string bytes) {
  const bool low_first = bytes.starts_with("\xFF\xFE");
  if (!low_first && !bytes.starts_with("\xFE\xFF")) return bytes;

  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto first = static_cast<std::uint8_t>(bytes[i]);
    const auto second = static_cast<std::uint8_t>(bytes[i + 1]);
    units += static_cast<char16_t>(low_first ? second << 8 | first : first << 8 | second);
  }
  const auto text = kj::decodeUtf16({units.data(), units.size()});
  if (text.hadErrors || bytes.size() % 2 != 0) throw Error{not_text};
  return {text.begin(), text.size()};
}

// In another encoding it would never match the same password typed into a window.
bool is_plain_utf8(std::string_view text) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' && byte != '\t'; };
  return std::ranges::none_of(text, is_control) &&
         !kj::encodeUtf32({text.data(), text.size()}).hadErrors;
}

}  // namespace

std::string read_password_file(const std::filesystem::path& file) {
  try {
    const std::string text = as_utf8(read_small_file(file));
    const std::string_view password = trim_typed(text);
    if (password.empty()) throw Error{"it is empty"};
    if (password.find_first_of("\r\n") != std::string_view::npos) {
      throw Error{"it has more than one line; it should hold the password alone"};
    }
    if (!is_plain_utf8(password)) throw Error{not_text};
    return std::string{password};
  } catch (const Error& error) {
    throw UsageError{
        fmt::format("cannot use the password file {}: {}", file.string(), error.what())};
  }
}

}  // namespace tickwire
