// The reference is the packing of Cap'n Proto's own library.
#include "net/wire/packed_words.hpp"

#include <capnp/serialize-packed.h>
#include <doctest/doctest.h>

#include <vector>

#include "net/base/random.hpp"
#include "net/wire/packing.hpp"

namespace {

using namespace tickwire;
using detail::Word;

Word word_with_tag(unsigned tag, Random& random) {
  Word word = 0;
  for (int byte = 0; byte < 8; ++byte) {
    if ((tag >> byte & 1) != 0) word |= Word(random.between(1, 255)) << 8 * byte;
  }
  return word;
}

void check_packing(const std::vector<Word>& words) {
  kj::VectorOutputStream expected;
  capnp::_::PackedOutputStream{expected}.write(words.data(), words.size() * sizeof(Word));

  std::vector<std::byte> packed(words.size() * 10);
  packed.resize(pack_words(words, packed.data()) - packed.data());
  REQUIRE(to_kj(packed) == expected.getArray().asConst());

  std::vector<Word> unpacked(words.size(), 1);
  for (std::size_t size = packed.size() - std::min<std::size_t>(packed.size(), 20);
       size < packed.size(); ++size) {
    const std::vector<std::byte> cut{packed.data(), packed.data() + size};
    Bytes unread = cut;
    REQUIRE_FALSE(unpack_words(unread, unpacked));
  }
  Bytes unread = packed;
  REQUIRE(unpack_words(unread, unpacked));
  REQUIRE(unread.empty());
  REQUIRE(unpacked == words);
}

}  // namespace

TEST_CASE("each pattern of zero bytes packs as in Cap'n Proto's library") {
  Random random{1};
  for (unsigned tag = 0; tag < 256; ++tag) {
    CAPTURE(tag);
    const Word word = word_with_tag(tag, random);
    check_packing({word});
    check_packing({word, ~Word{}, word, 0, word});
  }
}

TEST_CASE("runs of any length pack as in Cap'n Proto's library") {
  Random random{2};
  for (int round = 0; round < 200; ++round) {
    std::vector<Word> words;
    for (int run = 0; run < 4; ++run) {
      const unsigned tag = std::array{0U, 0xffU, 0xf7U, 0x35U}[random.below(4)];
      const int length = random.one_in(2) ? random.between(1, 3) : random.between(254, 258);
      for (int i = 0; i < length; ++i) words.push_back(word_with_tag(tag, random));
    }
    check_packing(words);
  }
}

TEST_CASE("a packed run that is longer than its segment is refused") {
  for (const Word word : {Word{}, ~Word{}}) {
    std::array<Word, 3> words{word, word, word};
    std::array<std::byte, 30> packed{};
    Bytes unread{packed.data(), pack_words(words, packed.data())};
    CHECK_FALSE(unpack_words(unread, std::span{words}.first(2)));
  }
}

TEST_CASE("a packed message of several segments is read") {
  for (const unsigned text_bytes : {10U, 20'000U}) {
    capnp::MallocMessageBuilder message{1, capnp::AllocationStrategy::FIXED_SIZE};
    const std::string text(text_bytes, 'x');
    message.initRoot<wire::ToClient>().initGoodbye().setText(text);
    REQUIRE(message.getSegmentsForOutput().size() > 2);
    kj::VectorOutputStream packed;
    capnp::writePackedMessage(packed, message);

    std::string read;
    unpack<wire::ToClient>(
        std::as_bytes(std::span{packed.getArray().begin(), packed.getArray().size()}),
        [&](wire::ToClient::Reader root) { read = root.getGoodbye().getText().cStr(); });
    CHECK(read == text);
  }
}
