// libFuzzer's two entry points. It leaves an option with two dashes to us: --target=NAME.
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

/// Sends standard output and standard error to a file, from its first call on.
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

// Made afresh for each run, so that they follow the protocol as it changes.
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
  // libFuzzer and the sanitizers then write to a descriptor of their own.
  static std::string close_fd_option = "-close_fd_mask=3";
  arguments.push_back(close_fd_option.data());
  *argc = static_cast<int>(arguments.size());
  *argv = arguments.data();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) try {
  printed_so_far();
  chosen->feed({reinterpret_cast<const char*>(bytes), size});
  // A blocked pipe would then stop the tick.
  if (const std::string text = printed_so_far(); !text.empty()) fail("the input printed: " + text);
  return 0;
} catch (const std::exception& error) {
  fail(error.what());
}
