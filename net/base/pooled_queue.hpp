// A short queue whose elements keep their memory, so that a steady stream allocates nothing.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "net/base/prefetch.hpp"

namespace tickwire {

template <typename T>
class PooledQueue {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T& operator[](std::size_t index) { return *items_[index]; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return *items_[index]; }
  [[nodiscard]] const T& back() const { return *items_[size_ - 1]; }

  /// The new element is recycled, and keeps its old contents. References to the others stay valid.
  T& push_back() {
    if (size_ == items_.size()) items_.push_back(std::make_unique<T>());
    return *items_[size_++];
  }

  void pop_front(std::size_t count = 1) {
    std::rotate(items_.begin(), items_.begin() + count, items_.begin() + size_);
    size_ -= count;
    if (items_.size() > size_ + max_spare) items_.resize(size_ + max_spare);
  }

  /// Prefetches the first and last elements, and the one that `push_back` will recycle. The queue
  /// itself has the depth 0. At depth 3, calls `prefetch_contents()` on the first and the recycled.
  void prefetch_ends(std::size_t depth) const {
    if (depth == 1) prefetch_elements(items_);
    if (depth < 2 || empty()) return;

    const T* const spare = size_ < items_.size() ? items_[size_].get() : nullptr;
    if (depth == 2) {
      prefetch(items_.front().get());
      prefetch(&back());
      prefetch(spare);
    } else {
      items_.front()->prefetch_contents();
      if (spare != nullptr) spare->prefetch_contents();
    }
  }

 private:
  static constexpr std::size_t max_spare = 8;

  std::vector<std::unique_ptr<T>> items_;
  std::size_t size_ = 0;
};

}  // namespace tickwire
