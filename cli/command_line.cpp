#include "cli/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <limits>

#include "net/base/parse_double.hpp"
#include "tickwire/types.hpp"

namespace cli {
namespace {

std::from_chars_result parse_number(std::string_view text, double& value) {
  return tickwire::parse_double(text, value);
}

std::from_chars_result parse_number(std::string_view text, std::integral auto& value) {
  return std::from_chars(text.data(), text.data() + text.size(), value);
}

// CLI11's own conversion reads "010" as octal, and wraps "-1" into an unsigned number.
template <typename Number>
CLI::Option* add_number(CLI::App& app, const std::string& name, Number& value, Number min,
                        Number max, const std::string& help) {
  const auto read = [name, min, max, &value](const std::string& text) {
    const char* const end = text.data() + text.size();
    const auto [stop, error] = parse_number(text, value);
    if (error == std::errc{} && stop == end && value >= min && value <= max) return;
    throw tickwire::UsageError{fmt::format("{} takes a {}number from {} to {}, not '{}'", name,
                                           std::is_integral_v<Number> ? "whole " : "", min, max,
                                           text)};
  };
  // An initial value below the minimum means "not given", so --help does not show it as a default.
  return app.add_option_function<std::string>(name, read, help)
      ->type_name("N")
      ->default_str(value >= min ? fmt::format("{}", value) : "");
}

}  // namespace

CommandLine::CommandLine(const std::string& program, const std::string& description)
    : app_{std::make_unique<CLI::App>(description, program)} {
  // Otherwise Windows builds would parse a path such as /saves/world.db as an option.
  app_->allow_windows_style_options(false);
  app_->set_version_flag("--version", program + " " TICKWIRE_VERSION);
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void CommandLine::text(const std::string& name, const std::string& placeholder, std::string& value,
                       const std::string& help) {
  app_->add_option(name, value, help)->type_name(placeholder)->capture_default_str();
}

void CommandLine::repeated(const std::string& name, const std::string& placeholder,
                           std::vector<std::string>& values, const std::string& help) {
  app_->add_option(name, values, help)->type_name(placeholder)->allow_extra_args(false);
}

void CommandLine::pair(const std::string& name, const std::string& placeholder,
                       std::vector<std::string>& values, const std::string& help) {
  app_->add_option(name, values, help)->option_text(placeholder)->expected(2);
}

void CommandLine::choice(const std::string& name, std::string& value,
                         const std::vector<std::string>& choices, const std::string& help) {
  app_->add_option(name, value, help)
      ->type_name(fmt::format("{}", fmt::join(choices, "|")))
      ->transform(CLI::IsMember(choices, CLI::ignore_case).description(""))
      ->capture_default_str();
}

void CommandLine::integer(const std::string& name, int& value, int min, int max,
                          const std::string& help) {
  add_number(*app_, name, value, min, max, help);
}

void CommandLine::number(const std::string& name, double& value, double min, double max,
                         const std::string& help) {
  add_number(*app_, name, value, min, max, help);
}

void CommandLine::seed(const std::string& name, std::uint64_t& value, const std::string& help) {
  add_number(*app_, name, value, {}, std::numeric_limits<std::uint64_t>::max(), help);
}

void CommandLine::custom(const std::string& name, const std::string& placeholder,
                         const std::string& help,
                         const std::function<void(const std::string&)>& read) {
  const auto read_with_name = [name, read](const std::string& text) {
    try {
      read(text);
    } catch (const tickwire::UsageError& error) {
      throw tickwire::UsageError{fmt::format("{}: {}", name, error.what())};
    }
  };
  app_->add_option_function<std::string>(name, read_with_name, help)->type_name(placeholder);
}

// A positional option would not do, because CLI11 reads "[7]" there as a list that holds "7".
void CommandLine::words(std::vector<std::string>& values) {
  words_ = &values;
  app_->allow_extras();
}

void CommandLine::collect_words() {
  bool options_ended = false;
  for (const std::string& word : app_->remaining()) {
    if (options_ended || !word.starts_with("--")) {
      words_->push_back(word);
    } else if (word == "--") {
      options_ended = true;
    } else {
      throw tickwire::UsageError{fmt::format("there is no option {}; see --help", word)};
    }
  }
}

void CommandLine::footer(const std::string& text) {
  app_->footer(text);
}

bool CommandLine::parse(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
    if (words_ != nullptr) collect_words();
    return true;
  } catch (const CLI::Success& request) {
    app_->exit(request);
  } catch (const CLI::ParseError& error) {
    throw tickwire::UsageError{fmt::format("{}; see --help", error.what())};
  }
  return false;
}

void CommandLine::assign(const std::string& name, const std::string& value) {
  try {
    const bool is_flag = app_->get_option(name)->get_items_expected_max() == 0;
    // CLI11 expects the arguments in reverse order.
    app_->parse(is_flag ? std::vector{name + "=" + value} : std::vector{value, name});
  } catch (const CLI::ParseError& error) {
    throw tickwire::UsageError{error.what()};
  }
}

bool CommandLine::given(const std::string& name) const {
  return app_->count(name) > 0;
}

}  // namespace cli
