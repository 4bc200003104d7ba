#include "sim_tests/fuzz/script.hpp"

#include <cstring>

namespace fuzz {
namespace {

// Unlike a length prefix, a delimiter survives mutations that insert or delete bytes.
constexpr std::string_view step_delimiter = "\xA5step";
constexpr int step_kinds = static_cast<int>(FuzzStep::Kind::drop) + 1;

}  // namespace

FuzzScript read_script(std::string_view input) {
  FuzzScript script;
  if (!input.empty()) script.setup = input.front();

  for (std::size_t at = input.find(step_delimiter); at != input.npos;) {
    const std::size_t start = at + step_delimiter.size();
    at = input.find(step_delimiter, start);
    const std::string_view text = input.substr(start, at - start);
    if (text.empty()) continue;
    script.steps.push_back(
        {static_cast<FuzzStep::Kind>(static_cast<std::uint8_t>(text[0]) % step_kinds),
         std::string{text.substr(1)}});
  }
  return script;
}

std::string write_script(const FuzzScript& script) {
  std::string text(1, static_cast<char>(script.setup));
  for (const FuzzStep& step : script.steps) {
    text.append(step_delimiter).append(1, static_cast<char>(step.kind)).append(step.bytes);
  }
  return text;
}

tickwire::testing::Packet packed(std::string_view words) {
  std::vector<std::uint64_t> aligned(words.size() / sizeof(capnp::word) + 1);
  std::memcpy(aligned.data(), words.data(), words.size());
  const kj::ArrayPtr<const capnp::word> segment{reinterpret_cast<capnp::word*>(aligned.data()),
                                                aligned.size()};

  kj::VectorOutputStream out;
  capnp::writePackedMessage(out, kj::arrayPtr(&segment, 1));
  const auto bytes = std::as_bytes(std::span{out.getArray().begin(), out.getArray().size()});
  return {bytes.begin(), bytes.end()};
}

std::string unpacked(tickwire::Bytes packet) {
  kj::ArrayInputStream stream{tickwire::to_kj(packet)};
  capnp::PackedMessageReader message{stream};
  const auto words = message.getSegment(0).asChars();
  return {words.begin(), words.end()};
}

}  // namespace fuzz
