// Fixed-size records, indexed by entity id. Unlike in a Table, every change takes constant time.
#pragma once

#include <algorithm>
#include <vector>

#include "tickwire/detail/records.hpp"

namespace tickwire {

class RecordArray {
 public:
  explicit RecordArray(std::size_t width) : width_{width} {}

  /// Empty if there is no such record. Valid until the next `set`.
  [[nodiscard]] detail::Words find(EntityId id) const {
    if (index(id) >= present_.size() || present_[index(id)] == 0) return {};
    return {&words_[index(id) * width_], width_};
  }

  void set(EntityId id, detail::Words record) {
    if (index(id) >= present_.size()) {
      present_.resize(index(id) + 1);
      words_.resize(present_.size() * width_);
    }
    present_[index(id)] = 1;
    std::ranges::copy(record, &words_[index(id) * width_]);
  }

  void erase(EntityId id) {
    if (index(id) < present_.size()) present_[index(id)] = 0;
  }

  /// Calls `visit(id, record)` in order of id.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < present_.size(); ++i) {
      if (present_[i] != 0) visit(static_cast<EntityId>(i), find(static_cast<EntityId>(i)));
    }
  }

 private:
  static std::size_t index(EntityId id) { return static_cast<std::size_t>(id); }

  std::size_t width_;
  std::vector<std::uint8_t> present_;
  std::vector<detail::Word> words_;
};

}  // namespace tickwire
