// The options of a program. CLI11 does the work, and is compiled once behind this header.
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

/// Each option writes to a variable, whose first value is shown as its default. A name without
/// dashes is a positional argument.
class CommandLine {
 public:
  CommandLine(const std::string& program, const std::string& description);
  ~CommandLine();

  void flag(const std::string& name, bool& value, const std::string& help);
  void text(const std::string& name, const std::string& placeholder, std::string& value,
            const std::string& help);
  void repeated(const std::string& name, const std::string& placeholder,
                std::vector<std::string>& values, const std::string& help);
  void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);
  void integer(const std::string& name, int& value, int min, int max, const std::string& help);
  void number(const std::string& name, double& value, double min, double max,
              const std::string& help);
  void seed(const std::string& name, std::uint64_t& value, const std::string& help);
  /// `read` may throw tickwire::UsageError, to which the option's name is added.
  void custom(const std::string& name, const std::string& placeholder, const std::string& help,
              const std::function<void(const std::string&)>& read);
  void footer(const std::string& text);

  /// False if --help or --version was all that was asked for. Throws tickwire::UsageError.
  [[nodiscard]] bool parse(int argc, char** argv);
  /// As if the option and its value were the whole command line. An error starts with its name.
  void assign(const std::string& name, const std::string& value);
  /// In the latest `parse` or `assign`.
  [[nodiscard]] bool given(const std::string& name) const;

 private:
  std::unique_ptr<CLI::App> app_;
};

}  // namespace cli
