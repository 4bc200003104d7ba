// A priority queue of items, ordered by the time at which they are due.
#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <tuple>
#include <vector>

#include "tickwire/types.hpp"

namespace tickwire::lab {

/// Items with the same time come out in the order in which they were added, so that no run depends
/// on how a standard library breaks ties.
template <typename Item>
class TimerQueue {
 public:
  void add(Duration due, Item item) { heap_.push({due, added_++, item}); }

  [[nodiscard]] bool empty() const { return heap_.empty(); }
  [[nodiscard]] Duration next_due() const { return heap_.top().due; }

  Item pop() {
    const Item item = heap_.top().item;
    heap_.pop();
    return item;
  }

 private:
  struct Entry {
    Duration due;
    std::uint64_t order;
    Item item;

    bool operator>(const Entry& other) const {
      return std::tie(due, order) > std::tie(other.due, other.order);
    }
  };

  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap_;
  std::uint64_t added_ = 0;
};

}  // namespace tickwire::lab
