// Reads Mahimahi's trace files.
#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "net/base/user_text.hpp"
#include "tickwire/link.hpp"

namespace tickwire {
namespace {

constexpr std::size_t max_lines = 10'000'000;
constexpr std::size_t max_line_bytes = 100;
constexpr std::chrono::milliseconds max_time = std::chrono::hours{24};

}  // namespace

std::shared_ptr<const Trace> read_trace(const std::filesystem::path& file) {
  const auto unreadable = [&] {
    return UsageError{fmt::format("cannot read the trace {}: {}", file.string(),
                                  std::generic_category().message(errno))};
  };
  std::size_t line_number = 1;
  const auto expected = [&](const std::string& what) {
    return UsageError{fmt::format("{}:{}: expected {}", file.string(), line_number, what)};
  };

  std::ifstream in{file, std::ios::binary};
  if (!in) throw unreadable();

  Trace trace;
  std::size_t last_time_line = 1;
  for (std::array<char, max_line_bytes + 1> buffer{}; in.getline(buffer.data(), buffer.size());
       ++line_number) {
    if (line_number > max_lines) throw expected(fmt::format("at most {} lines", max_lines));

    const std::size_t length = in.gcount() - (in.eof() ? 0 : 1);
    const std::string_view line = trim_user_text({buffer.data(), length});
    if (line.empty()) continue;
    if (starts_as_utf16(line)) {
      throw expected("UTF-8 or ASCII text, but the file was saved as UTF-16");
    }

    const std::optional<std::uint32_t> number = parse_integer<std::uint32_t>(line);
    const std::chrono::milliseconds time{number.value_or(0)};
    if (!number || time > max_time) {
      throw expected(fmt::format("a time in whole milliseconds from 0 to {}, not {}",
                                 max_time.count(), quote_user_text(line)));
    }
    if (!trace.empty() && time < trace.back()) {
      throw expected(fmt::format("a time of at least {}, not {}; a trace cannot run backwards",
                                 trace.back().count(), *number));
    }
    trace.push_back(time);
    last_time_line = line_number;
  }
  if (in.bad()) throw unreadable();
  if (!in.eof()) {
    throw expected(fmt::format("a line of at most {} bytes, ended by LF or CRLF", max_line_bytes));
  }

  line_number = last_time_line;
  if (trace.empty()) throw expected("a time in milliseconds on each line, but the trace is empty");
  if (trace.back().count() == 0) throw expected("a last time above 0, since the trace repeats");
  return std::make_shared<const Trace>(std::move(trace));
}

}  // namespace tickwire
