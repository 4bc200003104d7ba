// Collects the fields that the macros of fields.hpp declare in a struct, at compile time.
//
// Each macro adds an overload of `tickwire_count` that outranks the earlier ones, so the type of a
// call tells how many fields precede it. That number selects the field's `tickwire_field`.
#pragma once

#include <array>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace tickwire::detail {

inline constexpr std::size_t max_declared_fields = 200;

template <std::size_t index>
using FieldIndex = std::integral_constant<std::size_t, index>;

template <std::size_t rank>
struct FieldRank : FieldRank<rank - 1> {};
template <>
struct FieldRank<0> {};

using TopFieldRank = FieldRank<max_declared_fields>;

template <typename T>
concept DeclaresFields = requires { T::tickwire_count(TopFieldRank{}); };

/// The ways to reach one field of a schema's Reader or Builder.
template <typename Get, typename Set, typename Init>
struct FieldAccess {
  const char* name;
  Get get;
  Set set;
  Init init;
};
template <typename Get, typename Set, typename Init>
FieldAccess(const char*, Get, Set, Init) -> FieldAccess<Get, Set, Init>;

/// Calls `visit(member, access, rules...)` for each field, in the order of their declarations.
template <typename T, typename Visit>
[[gnu::always_inline]] inline void visit_fields(T& value, const Visit& visit) {
  static_assert(DeclaresFields<T>,
                "start the struct with TICKWIRE_SCHEMA or TICKWIRE_BEGIN_FIELDS");
  [&]<std::size_t... index>(std::index_sequence<index...>) __attribute__((always_inline)) {
    (T::tickwire_field(FieldIndex<index>{}, value, visit), ...);
  }(std::make_index_sequence<decltype(T::tickwire_count(TopFieldRank{}))::value>{});
}

}  // namespace tickwire::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and statements

#define TICKWIRE_DETAIL_INDEX decltype(tickwire_count(::tickwire::detail::TopFieldRank{}))

// An empty parameter pack. In a class template, Clang needs it to tell the overloads apart.
#define TICKWIRE_DETAIL_OVERLOAD template <::tickwire::detail::FieldIndex<__LINE__>*...>

// clang-format off
#define TICKWIRE_DETAIL_ENTRY(...)                                                              \
  static_assert(TICKWIRE_DETAIL_INDEX::value < ::tickwire::detail::max_declared_fields,         \
                "a struct may declare at most 200 fields; move some into a nested struct");     \
  TICKWIRE_DETAIL_OVERLOAD                                                                      \
  [[gnu::always_inline]] static void tickwire_field(TICKWIRE_DETAIL_INDEX, auto& tickwire_self, \
                                                    const auto& tickwire_visit) {               \
    __VA_ARGS__                                                                                 \
  }                                                                                             \
  TICKWIRE_DETAIL_OVERLOAD                                                                      \
  static ::tickwire::detail::FieldIndex<TICKWIRE_DETAIL_INDEX::value + 1> tickwire_count(       \
      ::tickwire::detail::FieldRank<TICKWIRE_DETAIL_INDEX::value + 1>)
// clang-format on

#define TICKWIRE_DETAIL_ACCESS(text, Name)                                                     \
  ::tickwire::detail::FieldAccess {                                                            \
    text, [](auto& tickwire_from) { return tickwire_from.get##Name(); },                       \
        [](auto& tickwire_to, auto tickwire_value) { tickwire_to.set##Name(tickwire_value); }, \
        [](auto& tickwire_to, auto... tickwire_size) {                                         \
          return tickwire_to.init##Name(tickwire_size...);                                     \
        }                                                                                      \
  }

#define TICKWIRE_DETAIL_VISIT(path, Name, ...) \
  tickwire_visit(tickwire_self.path,           \
                 TICKWIRE_DETAIL_ACCESS(#path, Name) __VA_OPT__(, ) __VA_ARGS__);

#define TICKWIRE_DETAIL_ELEMENT(index, name, Name, ...)                        \
  if constexpr (index < ::std::tuple_size_v<decltype(tickwire_self.name)>) {   \
    TICKWIRE_DETAIL_VISIT(name[index], Name##index __VA_OPT__(, ) __VA_ARGS__) \
  }

// clang-format off
#define TICKWIRE_DETAIL_ELEMENTS(...)                                               \
  TICKWIRE_DETAIL_ELEMENT(0, __VA_ARGS__)  TICKWIRE_DETAIL_ELEMENT(1, __VA_ARGS__)  \
  TICKWIRE_DETAIL_ELEMENT(2, __VA_ARGS__)  TICKWIRE_DETAIL_ELEMENT(3, __VA_ARGS__)  \
  TICKWIRE_DETAIL_ELEMENT(4, __VA_ARGS__)  TICKWIRE_DETAIL_ELEMENT(5, __VA_ARGS__)  \
  TICKWIRE_DETAIL_ELEMENT(6, __VA_ARGS__)  TICKWIRE_DETAIL_ELEMENT(7, __VA_ARGS__)  \
  TICKWIRE_DETAIL_ELEMENT(8, __VA_ARGS__)  TICKWIRE_DETAIL_ELEMENT(9, __VA_ARGS__)  \
  TICKWIRE_DETAIL_ELEMENT(10, __VA_ARGS__) TICKWIRE_DETAIL_ELEMENT(11, __VA_ARGS__) \
  TICKWIRE_DETAIL_ELEMENT(12, __VA_ARGS__) TICKWIRE_DETAIL_ELEMENT(13, __VA_ARGS__) \
  TICKWIRE_DETAIL_ELEMENT(14, __VA_ARGS__) TICKWIRE_DETAIL_ELEMENT(15, __VA_ARGS__)
// clang-format on

// NOLINTEND(bugprone-macro-parentheses)
