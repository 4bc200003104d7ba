// Command-line parsing. This header hides CLI11, so that CLI11 is compiled only once.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace cli {

/// Each option writes to a variable, whose initial value --help shows as the default. A name
/// without dashes is a positional argument.
class CommandLine {
 public:
  CommandLine(const std::string& program, const std::string& description);
  ~CommandLine();

  void flag(const std::string& name, bool& value, const std::string& help);
  void text(const std::string& name, const std::string& placeholder, std::string& value,
            const std::string& help);
  void repeated(const std::string& name, const std::string& placeholder,
                std::vector<std::string>& values, const std::string& help);
  /// An option that takes exactly two values.
  void pair(const std::string& name, const std::string& placeholder,
            std::vector<std::string>& values, const std::string& help);
  void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);
  void integer(const std::string& name, int& value, int min, int max, const std::string& help);
  void number(const std::string& name, double& value, double min, double max,
              const std::string& help);
  void seed(const std::string& name, std::uint64_t& value, const std::string& help);
  /// `read` may throw tickwire::UsageError. The option's name is then prefixed to the message.
  void custom(const std::string& name, const std::string& placeholder, const std::string& help,
              const std::function<void(const std::string&)>& read);
  /// Collects the arguments that are not options. Only after "--" can one start with two dashes.
  void words(std::vector<std::string>& values);
  void footer(const std::string& text);

  /// Returns false after printing --help or --version. Throws tickwire::UsageError.
  [[nodiscard]] bool parse(int argc, char** argv);
  /// Parses one option and its value as if they were the whole command line. An error message
  /// starts with the option's name.
  void assign(const std::string& name, const std::string& value);
  /// Whether the option was present in the latest `parse` or `assign`.
  [[nodiscard]] bool given(const std::string& name) const;

 private:
  void collect_words();

  std::unique_ptr<CLI::App> app_;
  std::vector<std::string>* words_ = nullptr;
};

}  // namespace cli
