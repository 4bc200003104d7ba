// libFuzzer's two entry points. libFuzzer ignores options with two dashes, such as --target=NAME.
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "net/testing/scratch_folder.hpp"
#include "sim_tests/fuzz/targets.hpp"

namespace {

const fuzz::FuzzTarget* chosen = nullptr;
int console = -1;

/// Returns the start of what was printed. The first call redirects standard output and standard
/// error to a temporary file.
std::string printed_so_far() {
  static std::FILE* const file = [] {
    std::FILE* const made = std::tmpfile();
    dup2(fileno(made), STDOUT_FILENO);
    dup2(fileno(made), STDERR_FILENO);
    return made;
  }();

  std::fflush(stdout);
  std::string text(1000, '\0');
  text.resize(std::max<ssize_t>(pread(fileno(file), text.data(), text.size(), 0), 0));
  return text;
}

[[noreturn]] void fail(const std::string& why) {
  dprintf(console, "%s\n", why.c_str());
  std::abort();
}

const fuzz::FuzzTarget& choose(const std::vector<char*>& arguments) {
  for (const fuzz::FuzzTarget& target : fuzz::targets) {
    if (std::ranges::count(arguments, "--target=" + std::string{target.name}) > 0) return target;
  }
  std::cerr << "tickwire-fuzz: expected --target=NAME, with one of";
  for (const fuzz::FuzzTarget& target : fuzz::targets) std::cerr << ' ' << target.name;
  std::cerr << '\n';
  std::exit(2);
}

// The seed inputs are generated on each run, so that they follow changes to the protocol.
std::string seeds_option(const fuzz::FuzzTarget& target) {
  static tickwire::testing::ScratchFolder folder;
  std::string files;
  int count = 0;
  for (const std::string& seed : target.seeds()) {
    files += ',' + folder.write(std::to_string(++count), seed).string();
  }
  return "-seed_inputs=" + files.substr(1);
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  static std::vector<char*> arguments{*argv, *argv + *argc};
  chosen = &choose(arguments);
  console = dup(STDERR_FILENO);

  static std::string seeds = seeds_option(*chosen);
  arguments.push_back(seeds.data());
  // This makes libFuzzer and the sanitizers write to a separate file descriptor.
  static std::string close_fd_option = "-close_fd_mask=3";
  arguments.push_back(close_fd_option.data());
  *argc = static_cast<int>(arguments.size());
  *argv = arguments.data();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) try {
  printed_so_far();
  chosen->feed({reinterpret_cast<const char*>(bytes), size});
  // Input must never cause output, because writing to a full pipe would block the tick.
  if (const std::string text = printed_so_far(); !text.empty())
    fail("the input caused output: " + text);
  return 0;
} catch (const std::exception& error) {
  fail(error.what());
}
