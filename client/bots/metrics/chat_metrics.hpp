// The keys chat.*: every line that a bot said, and which bots have heard it.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tickwire/lab_types.hpp"

namespace bots {

/// A line is expected by every bot that had joined when it was said, its speaker included. It
/// counts in the listener's group, at the time when it was said.
class ChatBook {
 public:
  using Member = std::size_t;

  Member join(tickwire::Meter& meter, tickwire::EntityId id);
  /// One who leaves by choice misses nothing, and takes back the lines that have reached nobody.
  void leave(Member member, bool by_choice);

  void said(Member speaker, std::string text);
  /// Lines that no bot said are ignored.
  void heard(Member listener, tickwire::EntityId speaker, std::string_view text);

  /// The server says that it left out so many lines, but not which.
  void skipped(Member listener, std::size_t lines);

  [[nodiscard]] bool settled() const;
  /// Counts what is still awaited as skipped, as far as the server has said so, and else as lost.
  void finish();

 private:
  enum class Fate : char { unexpected, awaited, heard };

  struct Line {
    Member speaker = 0;
    std::string text;
    tickwire::Duration when{};
    /// By member. Those who joined later may lie past the end.
    std::vector<Fate> fates;

    [[nodiscard]] Fate fate(Member member) const {
      return member < fates.size() ? fates[member] : Fate::unexpected;
    }
  };

  struct Person {
    tickwire::Meter* meter = nullptr;
    tickwire::EntityId id{};
    bool present = true;
    std::size_t awaited = 0;
    /// Skipped lines that have not been found yet.
    std::size_t skipped = 0;
  };

  static void forget_old(std::deque<Line>& lines, tickwire::Duration now);
  /// False if it is not awaited, or no skipped line is left to be found.
  bool take_as_skipped(Line& line, Member listener);
  void give_up(Line& line, Member listener, bool lost);

  std::vector<Person> members_;
  /// Each speaker's recent lines, oldest first.
  std::map<tickwire::EntityId, std::deque<Line>> lines_;
};

}  // namespace bots
