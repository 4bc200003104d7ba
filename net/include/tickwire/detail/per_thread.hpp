// Thread-local objects that are safe on MinGW. MinGW frees a thread_local's memory before running
// its destructor (GCC bug 83562), so this project's thread_locals are only references or pointers.
#pragma once

#include <memory>

namespace tickwire::detail {

void keep_until_thread_ends(std::shared_ptr<void> object);

/// Makes an object that lives until this thread ends. Use it as
/// `thread_local auto& scratch = new_for_thread<Scratch>();`.
template <typename T>
T& new_for_thread() {
  const auto object = std::make_shared<T>();
  keep_until_thread_ends(object);
  return *object;
}

}  // namespace tickwire::detail
