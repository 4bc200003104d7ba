// Which declarations count as mistakes. A system test builds a game that has them, since they make
// the compiler warn.
#include "tickwire/detail/mistakes.hpp"

#include "net/lab/tests/flawed.hpp"

namespace {

using flawed::Blip;
using flawed::Cart;
using flawed::Carts;
using flawed::Push;
using tickwire::detail::ErrorIsIgnored;
using tickwire::detail::MoveChangesACopy;

// NOLINTBEGIN(performance-unnecessary-value-param)
// clang-format off
struct ByReference : Carts { static void move(Cart&, const Push&, const auto&) {} };
struct Deduced : Carts { static void move(auto&&, const Push&, const auto&) {} };
struct OnlyEdits : Carts { static void move(const Cart&, const Push&, auto&) {} };
struct ByValue : Carts { static void move(Cart, const Push&, const auto&) {} };
struct DeducedByValue : Carts { static void move(auto, const Push&, const auto&) {} };
struct ReturnsACopy : Carts { static Cart move(const Cart& cart, const Push&, auto&) { return cart; } };

struct Constant : Carts { [[maybe_unused]] static double error(const Cart&, const Cart&) { return 0; } };
struct Copying : Carts { [[maybe_unused]] static double error(Cart, Cart) { return 0; } };
struct Unrelated : Carts { [[maybe_unused]] static constexpr const char* error = "oops"; };
struct Mutable : Carts { [[maybe_unused]] static double error(Cart&, const Cart&) { return 0; } };
struct NotStatic : Carts { [[maybe_unused]] double error(const Cart&, const Cart&) const { return 0; } };
struct OfEntities : Carts {
  [[maybe_unused]] static constexpr double tolerance = 1;
  [[maybe_unused]] static double error(const Blip&, const Blip&) { return 0; }
};
// clang-format on
// NOLINTEND(performance-unnecessary-value-param)

static_assert(!MoveChangesACopy<Carts> && !MoveChangesACopy<ByReference>);
static_assert(!MoveChangesACopy<Deduced> && !MoveChangesACopy<OnlyEdits>);
static_assert(MoveChangesACopy<ByValue> && MoveChangesACopy<ReturnsACopy>);
static_assert(MoveChangesACopy<DeducedByValue>);

static_assert(!ErrorIsIgnored<Carts> && !ErrorIsIgnored<Constant>);
static_assert(!ErrorIsIgnored<Copying> && !ErrorIsIgnored<Unrelated>);
static_assert(ErrorIsIgnored<Mutable> && ErrorIsIgnored<NotStatic> && ErrorIsIgnored<OfEntities>);

struct OwnDetail : Carts {
  enum class Detail { low, high };
};
static_assert(std::same_as<tickwire::detail::DetailOf<OwnDetail>, tickwire::Nothing>);

}  // namespace
