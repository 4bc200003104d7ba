// The standard streams without stdio, which would wait for a blocked thread as the process exits.
#pragma once

#include <string>
#include <string_view>

namespace cli {

inline constexpr int standard_input = 0;
inline constexpr int standard_output = 1;
inline constexpr int standard_error = 2;

/// Waits for room. Gives up silently if the reader has gone or the disk is full.
void write_all(int descriptor, std::string_view text);

/// Waits for text. Empty at the end of the input. A job in the background waits until it returns to
/// the foreground.
std::string read_some(int descriptor);

/// Whether more may come after the end of the input, as when a named pipe gets another writer.
bool can_resume_after_eof(int descriptor);

/// Whether it is a terminal that understands escape sequences.
bool is_terminal(int descriptor);

}  // namespace cli
