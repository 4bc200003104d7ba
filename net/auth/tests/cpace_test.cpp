// The expected values are from the test vectors of draft-irtf-cfrg-cpace, for ristretto255.
#include "net/auth/cpace.hpp"

#include <doctest/doctest.h>

#include <string_view>

#include "net/testing/hex.hpp"

namespace {

using namespace std::string_view_literals;
using namespace tickwire;
using testing::from_hex;
using testing::secret_from_hex;
using testing::to_hex;

struct CpaceFixture {
  CpaceFixture() { init_sodium(); }

  [[nodiscard]] Cpace party_a() const {
    return {Cpace::Role::initiator, inputs,
            secret_from_hex("da3d23700a9e5699258aef94dc060dfda5ebb61f02a5ea77fad53f4ff0976d08")};
  }
  [[nodiscard]] Cpace party_b() const {
    return {Cpace::Role::responder, inputs,
            secret_from_hex("d2316b454718c35362d83d69df6320f38578ed5984651435e2949762d900b80d")};
  }

  std::vector<std::byte> channel = from_hex("0b415f696e69746961746f720b425f726573706f6e646572");
  std::vector<std::byte> session = from_hex("7e4b4791d6a8ef019b936c79fb7f2c57");
  Cpace::Inputs inputs{bytes_of("Password"sv), channel, session, bytes_of("ADa"sv),
                       bytes_of("ADb"sv)};
};

}  // namespace

TEST_CASE_FIXTURE(CpaceFixture, "CPace gives the published shares and session key") {
  const Cpace a = party_a();
  const Cpace b = party_b();
  CHECK(to_hex(a.share()) == "d6bac480f2c386c394efc7c47adb9925dcd2630b64f240c50f8d0eec482b9157");
  CHECK(to_hex(b.share()) == "3ea7e0b19560d7c0b0f5734f63b955286dfa8232b5ebe63324e2d9e7433f7258");

  const Cpace::Result at_a = a.finish(bytes_of(b.share()));
  const Cpace::Result at_b = b.finish(bytes_of(a.share()));
  CHECK(to_hex(at_a.session_key) ==
        "b69effbf61b51d56401c0f65601abe428de8206feaaf0e32198896dcae7b35cd"
        "2b38950a39dfd5d4a79164614c2984f7daa460b588c1e80c3fa2068af7900447");
  CHECK(to_hex(at_b.session_key) == to_hex(at_a.session_key));
  CHECK(to_hex(at_a.own_tag) == to_hex(at_b.peer_tag));
  CHECK(to_hex(at_b.own_tag) == to_hex(at_a.peer_tag));
}

TEST_CASE_FIXTURE(CpaceFixture, "CPace refuses the published invalid shares") {
  const auto not_an_element =
      from_hex("2b3c6b8c4f3800e7aef6864025b4ed79bd599117e427c41bd47d93d654b4a51c");
  const std::vector<std::byte> identity(32);

  CHECK_THROWS_AS((void)party_a().finish(not_an_element), BadMessage);
  CHECK_THROWS_AS((void)party_a().finish(identity), BadMessage);
}

TEST_CASE_FIXTURE(CpaceFixture, "CPace's tags differ for another password or session") {
  const Cpace a = party_a();
  SUBCASE("another password") {
    inputs.password = bytes_of("password"sv);
  }
  SUBCASE("another session") {
    session[0] ^= std::byte{1};
  }
  const Cpace b = party_b();

  CHECK(to_hex(a.finish(bytes_of(b.share())).peer_tag) !=
        to_hex(b.finish(bytes_of(a.share())).own_tag));
}

TEST_CASE_FIXTURE(CpaceFixture, "a CPace party does not accept its own share and tag") {
  const Cpace a = party_a();
  const Cpace::Result reflected = a.finish(bytes_of(a.share()));
  CHECK(to_hex(reflected.own_tag) != to_hex(reflected.peer_tag));
}

TEST_CASE("a secret is wiped when it is destroyed") {
  alignas(Secret<32>) std::array<unsigned char, sizeof(Secret<32>)> storage{};
  auto* const secret = new (storage.data()) Secret<32>{};
  secret->fill(0xab);
  secret->~Secret();

  const volatile unsigned char* const left = storage.data();
  for (std::size_t i = 0; i < storage.size(); ++i) CHECK(+left[i] == 0);
}
