// Writes and reads bits, and integers of variable length. docs/replay-format.md defines the codes.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "net/platform/platform.hpp"

namespace tickwire {

class BitWriter {
 public:
  void flag(bool value) { bits(value ? 1 : 0, 1); }

  /// An Exp-Golomb code: 0 takes one bit, 1 and 2 take three, 3 to 6 take five, and so on.
  void number(std::uint32_t value) {
    const std::uint64_t code = std::uint64_t{value} + 1;
    const int length = static_cast<int>(std::bit_width(code)) - 1;
    bits(std::uint64_t{1} << length, length + 1);
    bits(code ^ std::uint64_t{1} << length, length);
  }

  void signed_number(std::int32_t value) { number(value > 0 ? 2 * value - 1 : -2 * value); }

  void bytes(Bytes value) {
    number(value.size());
    pad_to_byte();
    bytes_.insert(bytes_.end(), value.begin(), value.end());
  }

  /// Returns all that was written, and starts again.
  std::vector<std::byte> take() {
    pad_to_byte();
    return std::exchange(bytes_, {});
  }

 private:
  void bits(std::uint64_t value, int count) {
    pending_ |= value << pending_count_;
    for (pending_count_ += count; pending_count_ >= 8; pending_count_ -= 8) {
      bytes_.push_back(static_cast<std::byte>(pending_));
      pending_ >>= 8;
    }
  }
  void pad_to_byte() { bits(0, -pending_count_ & 7); }

  std::vector<std::byte> bytes_;
  std::uint64_t pending_ = 0;
  int pending_count_ = 0;
};

/// Throws BadMessage at the end of the bytes, and for a value above its limit.
class BitReader {
 public:
  BitReader() = default;
  explicit BitReader(std::vector<std::byte> bytes) : bytes_{std::move(bytes)} {}

  bool flag() { return bits(1) != 0; }

  std::uint32_t number(std::uint32_t max = UINT32_MAX) {
    const int length = std::countr_zero(peek());
    if (length > 32) throw BadMessage{"a malformed number"};
    position_ += length + 1;
    const std::uint64_t value = (std::uint64_t{1} << length | bits(length)) - 1;
    if (value > max) throw BadMessage{"a number above its limit"};
    return value;
  }

  std::int32_t signed_number(std::uint16_t max_magnitude) {
    const auto code = static_cast<std::int32_t>(number(2 * max_magnitude));
    return code % 2 == 1 ? (code + 1) / 2 : -code / 2;
  }

  /// Valid as long as the reader.
  Bytes bytes(std::uint32_t max_size) {
    const std::size_t size = number(max_size);
    const std::size_t start = (position_ + 7) / 8;
    move_to((start + size) * 8);
    return Bytes{bytes_}.subspan(start, size);
  }

  /// True if at most the padding of the last byte is left.
  [[nodiscard]] bool at_end() const { return bytes_.size() * 8 - position_ < 8 && peek() == 0; }

 private:
  /// At least the next 57 bits, with zeros after the end.
  [[nodiscard]] std::uint64_t peek() const {
    const std::size_t start = position_ / 8;
    std::uint64_t word = 0;
    if (start + sizeof word <= bytes_.size()) {
      std::memcpy(&word, &bytes_[start], sizeof word);
    } else if (start < bytes_.size()) {
      std::memcpy(&word, &bytes_[start], bytes_.size() - start);
    }
    return word >> position_ % 8;
  }

  std::uint64_t bits(int count) {
    const std::uint64_t value = peek() & ((std::uint64_t{1} << count) - 1);
    move_to(position_ + count);
    return value;
  }

  void move_to(std::size_t position) {
    if (position > bytes_.size() * 8) throw BadMessage{"a chunk that ends too soon"};
    position_ = position;
  }

  std::vector<std::byte> bytes_;
  /// In bits.
  std::size_t position_ = 0;
};

}  // namespace tickwire
