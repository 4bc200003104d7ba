// Reading password files, and creating and reading key files.
#include <doctest/doctest.h>

#include <filesystem>
#include <future>
#include <iterator>
#include <string>
#include <vector>

#include "net/testing/scratch_folder.hpp"
#include "tickwire/credentials.hpp"

namespace fs = std::filesystem;
using namespace std::string_literals;
using namespace tickwire;

namespace {

struct CredentialFolder : testing::ScratchFolder {
  fs::path file_with(const std::string& bytes) { return write("file", bytes); }

  fs::path file = path / "file";
};

// The first key of RFC 8032's test vectors.
constexpr const char* stored_key =
    "tickwire-key 1 9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60 "
    "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a";

}  // namespace

TEST_CASE_FIXTURE(CredentialFolder,
                  "a password file's byte order mark and surrounding whitespace are ignored") {
  for (const char* start : {"", "\xEF\xBB\xBF", "\n  "}) {
    for (const char* end : {"", "\n", "\r\n", "\r", " \t\r\n\r\n"}) {
      CHECK(read_password_file(file_with(start + "Zoë  #1"s + end)) == "Zoë  #1");
    }
  }
}

TEST_CASE_FIXTURE(CredentialFolder,
                  "the error for a bad password file gives its path and not its contents") {
  const auto check = [](const fs::path& bad, const std::string& cause) {
    const std::string message = "cannot use the password file " + bad.string() + ": " + cause;
    CHECK_THROWS_WITH_AS(read_password_file(bad), message.c_str(), UsageError);
  };

  check(file, testing::no_such_file);
  check(path, "Is a directory");
  check(file_with("\xEF\xBB\xBF \r\n"), "it is empty");
  check(file_with("one\r\ntwo"), "it has more than one line; it should hold the password alone");
  check(file_with("Zo\xEB"), "it is not plain text; save it as UTF-8");
  check(file_with("\xFF\xFEp\0w\0\r\0\n\0"s), "it is not plain text; save it as UTF-8");
  check(file_with(std::string(4097, 'x')), "it is larger than 4 KiB");
}

TEST_CASE_FIXTURE(CredentialFolder, "a key file is created once, and only its owner can read it") {
  const fs::path nested = path / "new" / "folder" / "key";
  const SecretKey key = load_or_create_key(nested);

  CHECK(load_or_create_key(nested).seed == key.seed);
  CHECK(load_or_create_key(file).seed != key.seed);
#ifndef _WIN32
  CHECK(fs::status(nested).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
#endif
}

TEST_CASE_FIXTURE(CredentialFolder, "programs that start together get the same key") {
  std::vector<std::future<SecretKey>> starts(8);
  for (auto& start : starts) start = std::async(std::launch::async, load_or_create_key, file);

  for (auto& start : starts) {
    const SecretKey key = start.get();
    CHECK(key.seed == load_or_create_key(file).seed);
  }
  CHECK(std::distance(fs::directory_iterator{path}, {}) == 1);
}

TEST_CASE_FIXTURE(CredentialFolder, "a stored key still opens, also after an editor has saved it") {
  for (const std::string& saved : {stored_key + "\n"s, "\xEF\xBB\xBF"s + stored_key + " \r\n"}) {
    const PublicKey key = public_key(load_or_create_key(file_with(saved)));
    CHECK(key.front() == 0xd7);
    CHECK(key.back() == 0x1a);
  }
}

TEST_CASE_FIXTURE(CredentialFolder, "a bad key file is named in the error and left unchanged") {
  const auto check = [this](const std::string& bytes, const std::string& cause) {
    const std::string message = "cannot use the key file " + file.string() + ": " + cause;
    CHECK_THROWS_WITH_AS(load_or_create_key(file_with(bytes)), message.c_str(), Error);
    CHECK(testing::bytes_of(file) == bytes);
  };
  const std::string good = stored_key;

  check("", "it holds no key");
  check(good.substr(0, 40), "it is damaged");
  check(std::string{good}.replace(20, 1, "0"), "it is damaged");
  check("tickwire-key 2 what comes later", "it is from a newer version, or damaged");
}
