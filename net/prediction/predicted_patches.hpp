// The client's patches: those that the server confirmed, overlaid with the predicted edits of
// commands that the server has not processed yet.
#pragma once

#include <optional>
#include <vector>

#include "net/base/ticks.hpp"
#include "net/replication/patch_map.hpp"
#include "tickwire/detail/client_core.hpp"

namespace tickwire {

class PredictedPatches final : public detail::Patches {
 public:
  [[nodiscard]] detail::Words find(PatchKey key) const override {
    for (auto edit = edits_.rbegin(); !hidden_ && edit != edits_.rend(); ++edit) {
      if (edit->key == key) return edit->words;
    }
    return confirmed_.find(key);
  }

  void store(PatchKey key, detail::Words words) override {
    if (command_) edits_.push_back({*command_, key, {words.begin(), words.end()}});
  }

  /// Later edits belong to this command. While there is no current command, edits are discarded.
  void set_current_command(std::optional<CommandNumber> command) { command_ = command; }

  /// While edits are hidden, `find` returns only what the server has confirmed.
  void hide_edits(bool hidden) { hidden_ = hidden; }

  /// Stores a patch from the server. Throws BadMessage past `max_patches`, which no real world has.
  void confirm(PatchKey key, detail::Words words) {
    confirmed_.store(key, words);
    if (confirmed_.size() > max_patches) throw BadMessage{"too many patches"};
  }

  /// Whether the server's patches match the edits predicted for commands up to `last_processed`.
  [[nodiscard]] bool matches_server(CommandNumber last_processed, detail::ClientHooks& game) const {
    const auto end = std::ranges::upper_bound(edits_, last_processed, {}, &Edit::command);
    for (auto edit = edits_.begin(); edit != end; ++edit) {
      const bool overwritten = std::ranges::find(edit + 1, end, edit->key, &Edit::key) != end;
      if (overwritten) continue;
      const detail::Words actual = confirmed_.find(edit->key);
      if (actual.empty() || !game.same_patch(edit->words, actual)) return false;
    }
    return true;
  }

  [[nodiscard]] bool has_edits() const { return !edits_.empty(); }
  void clear_edits() { edits_.clear(); }

 private:
  static constexpr std::size_t max_patches = 1 << 20;

  struct Edit {
    CommandNumber command = 0;
    PatchKey key;
    std::vector<detail::Word> words;
  };

  PatchMap confirmed_;
  std::vector<Edit> edits_;
  std::optional<CommandNumber> command_;
  bool hidden_ = false;
};

}  // namespace tickwire
