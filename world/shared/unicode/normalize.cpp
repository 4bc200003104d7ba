#include "world/shared/unicode/normalize.hpp"

#include <utf8proc.h>

#include <array>
#include <cassert>
#include <span>
#include <vector>

#include "world/shared/unicode/tables.hpp"

namespace cubes::unicode {
namespace {

using CodePoints = std::vector<utf8proc_int32_t>;

constexpr int nfd_options = UTF8PROC_DECOMPOSE | UTF8PROC_STABLE;
constexpr int nfkc_options = UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | UTF8PROC_STABLE;

std::string encode(const CodePoints& codes) {
  std::string text;
  for (const utf8proc_int32_t code : codes) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
  }
  return text;
}

// utf8proc 2.8 loses the vowel U+11A7 when it composes a Hangul syllable with no final consonant.
// Later versions keep it, which would change the key of a saved name.
void drop_vowel_after_open_syllable(CodePoints& codes) {
  const auto is_leading = [](utf8proc_int32_t code) { return code >= 0x1100 && code <= 0x1112; };
  const auto is_vowel = [](utf8proc_int32_t code) { return code >= 0x1161 && code <= 0x1175; };

  std::size_t kept = 0;
  for (const utf8proc_int32_t code : codes) {
    const bool open = kept >= 2 && is_leading(codes[kept - 2]) && is_vowel(codes[kept - 1]);
    if (!open || code != 0x11A7) codes[kept++] = code;
  }
  codes.resize(kept);
}

// Unicode promises that the normal forms of assigned characters never change.
void append_normalized(CodePoints& out, std::span<const utf8proc_uint8_t> assigned, int options) {
  const auto flags = static_cast<utf8proc_option_t>(options);

  CodePoints codes(utf8proc_decompose(assigned.data(), std::ssize(assigned), nullptr, 0, flags));
  if (codes.empty()) return;
  utf8proc_decompose(assigned.data(), std::ssize(assigned), codes.data(), std::ssize(codes), flags);

  if ((options & UTF8PROC_COMPOSE) != 0) {
    drop_vowel_after_open_syllable(codes);
    codes.resize(utf8proc_normalize_utf32(codes.data(), std::ssize(codes), flags));
  }
  out.insert(out.end(), codes.begin(), codes.end());
}

// A code point that is unassigned in Unicode 15.0 stays unchanged, and nothing combines or is
// reordered across it. A newer utf8proc may know that code point, so utf8proc is given only the
// runs of assigned ones.
CodePoints normalize(std::string_view text, int options) {
  const std::span bytes{reinterpret_cast<const utf8proc_uint8_t*>(text.data()), text.size()};

  CodePoints out;
  std::size_t run_start = 0;
  for (std::size_t at = 0; at < bytes.size();) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(&bytes[at], std::ssize(bytes.subspan(at)), &code);
    assert(length > 0);

    if (!is_assigned(code)) {
      append_normalized(out, bytes.subspan(run_start, at - run_start), options);
      out.push_back(code);
      run_start = at + length;
    }
    at += length;
  }
  append_normalized(out, bytes.subspan(run_start), options);
  return out;
}

}  // namespace

std::string nfkc(std::string_view text) {
  return encode(normalize(text, nfkc_options));
}

std::string nfkc_casefold(std::string_view text) {
  return encode(normalize(text, nfkc_options | UTF8PROC_CASEFOLD));
}

std::string skeleton(std::string_view text) {
  CodePoints mapped;
  for (const utf8proc_int32_t code : normalize(text, nfd_options)) {
    const std::u32string_view replacement = prototype(code);
    if (replacement.empty()) {
      mapped.push_back(code);
    } else {
      mapped.insert(mapped.end(), replacement.begin(), replacement.end());
    }
  }
  return encode(normalize(encode(mapped), nfd_options));
}

}  // namespace cubes::unicode
