// libFuzzer's two entry points. It leaves an option with two dashes to us: --target=NAME.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "scratch_folder.hpp"
#include "targets.hpp"

namespace {

const fuzz::Target* chosen = nullptr;

const fuzz::Target& choose(const std::vector<char*>& arguments) {
  for (const fuzz::Target& target : fuzz::targets) {
    if (std::ranges::count(arguments, "--target=" + std::string{target.name}) > 0) return target;
  }
  std::cerr << "tickwire-fuzz: expected --target=NAME, with one of";
  for (const fuzz::Target& target : fuzz::targets) std::cerr << ' ' << target.name;
  std::cerr << '\n';
  std::exit(2);
}

// Made afresh for each run, so that they follow the protocol as it changes.
std::string seeds_option(const fuzz::Target& target) {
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

  static std::string seeds = seeds_option(*chosen);
  arguments.push_back(seeds.data());
  *argc = static_cast<int>(arguments.size());
  *argv = arguments.data();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  chosen->feed({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
