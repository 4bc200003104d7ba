#include "client/text/stand_ins.hpp"

#include "client/text/characters.hpp"

namespace client {
namespace {

// The Yi syllables. ImGui would discard a typed character from the private use area.
constexpr char32_t first_stand_in = 0xA000;

bool needs_stand_in(char32_t code) {
  return code > 0xFFFF || (code >= first_private_code && code <= last_private_code) ||
         (code >= first_stand_in && code < first_stand_in + StandIns::max_characters);
}

}  // namespace

char32_t StandIns::encode(char32_t code) {
  if (!needs_stand_in(code)) return code;

  std::size_t index = originals_.find(code);
  if (index == std::u32string::npos) {
    if (size() == max_characters) return replacement_character;
    index = size();
    originals_ += code;
  }
  return first_stand_in + index;
}

char32_t StandIns::decode(char32_t code) const {
  const bool is_stand_in = code >= first_stand_in && code < first_stand_in + size();
  return is_stand_in ? originals_[code - first_stand_in] : code;
}

std::string StandIns::encode(std::string_view text) {
  std::u32string codes = to_utf32(text);
  for (char32_t& code : codes) code = encode(code);
  return to_utf8(codes);
}

std::string StandIns::decode(std::string_view text) const {
  std::u32string codes = to_utf32(text);
  for (char32_t& code : codes) code = decode(code);
  return to_utf8(codes);
}

}  // namespace client
