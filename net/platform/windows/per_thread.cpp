#include "tickwire/detail/per_thread.hpp"

#include <vector>

#include "net/platform/windows/handle.hpp"

namespace tickwire::detail {

void keep_until_thread_ends(std::shared_ptr<void> object) {
  using Kept = std::vector<std::shared_ptr<void>>;
  static const DWORD slot = FlsAlloc([](void* kept) { delete static_cast<Kept*>(kept); });

  if (FlsGetValue(slot) == nullptr && FlsSetValue(slot, new Kept) == 0) throw std::bad_alloc{};
  static_cast<Kept*>(FlsGetValue(slot))->push_back(std::move(object));
}

}  // namespace tickwire::detail
