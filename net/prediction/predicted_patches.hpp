// The server's patches, under the edits of commands that it has not yet answered.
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

  /// Edits from now on belong to that command. With none, they are thrown away.
  void set_current_command(std::optional<CommandNumber> command) { command_ = command; }

  /// Shows only what the server has confirmed.
  void hide_edits(bool hidden) { hidden_ = hidden; }

  /// Throws BadMessage once a server has sent more than any world holds.
  void confirm(PatchKey key, detail::Words words) {
    confirmed_.store(key, words);
    if (confirmed_.size() > max_patches) throw BadMessage{"too many patches"};
  }

  /// Whether the confirmed patches are as the commands up to `last_processed` left them.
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
