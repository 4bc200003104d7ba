// Declares each field of a record or message once, and generates its `read` and `write`:
//
//     struct Controls {
//       TICKWIRE_SCHEMA(Controls, schema::Controls);
//       TICKWIRE_FIELD(float, throttle, Throttle, clamped(-1, 1)) = 0;
//       TICKWIRE_FIELD(bool, fire, Fire) = false;
//     };
//
// The struct stays a plain aggregate, and the generated code calls the schema's own getters and
// setters. docs/api.md lists the member types that each kind of schema field accepts.
#pragma once

#include <cstddef>

#include "tickwire/detail/field_conversion.hpp"
#include "tickwire/detail/field_list.hpp"

namespace tickwire {

// The *field rules*. Those on values also apply to each element of a list, an array or a vector.
// Any function from the member's type to itself is a rule too: `read` passes the value through it,
// and it may throw BadMessage. Whatever the rules, `read` refuses a NaN or an infinity, and both
// `read` and `write` clamp an integer that does not fit its destination.

/// `read` clamps the value to this range.
template <typename Min, typename Max>
constexpr auto clamped(Min min, Max max) {
  return detail::Clamped<Min, Max>{min, max};
}

/// `read` throws BadMessage for a value outside this range. `fault` replaces its default text.
template <typename Min, typename Max>
constexpr auto in_range(Min min, Max max, const char* fault = nullptr) {
  return detail::InRange<Min, Max>{min, max, fault};
}

/// Sends a whole number of steps, rounded to the nearest. There are `steps` in each `per` units of
/// the member, so `quantised(100)` sends metres as centimetres.
template <typename Steps, typename Per = int>
constexpr auto quantised(Steps steps, Per per = 1) {
  return detail::Quantised<Steps, Per>{steps, per};
}

/// Spreads one turn over all the values of an 8- or 16-bit field, and wraps around. An angle comes
/// back within half a turn of 0 if the field is signed, and otherwise from 0 up to a turn.
template <typename Number>
constexpr auto quantised_angle(Number full_turn) {
  return detail::QuantisedAngle<Number>{full_turn};
}

/// `read` throws BadMessage for a text of more bytes.
constexpr auto max_length(std::size_t limit) {
  return detail::MaxLength{limit};
}

/// `read` throws BadMessage for a longer list.
constexpr auto max_items(std::size_t limit) {
  return detail::MaxItems{limit};
}

/// `write` leaves out an empty text or list, which saves a few bytes. Not for a field with a
/// default.
inline constexpr detail::OmitEmpty omit_empty{};

/// These two convert the declared fields, for a `read` and a `write` that also do more.
template <typename T, typename Reader>
void read_fields(T& value, Reader from) {
  detail::read_declared(value, from);
}

template <typename T, typename Builder>
void write_fields(const T& value, Builder to) {
  detail::write_declared(value, to);
}

}  // namespace tickwire

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names

/// Starts the fields of `Struct`, and gives it `Schema`, `read` and `write`.
#define TICKWIRE_SCHEMA(Struct, SchemaStruct)      \
  using Schema = SchemaStruct;                     \
  template <typename Self = Struct>                \
  static Self read(typename Schema::Reader from) { \
    Self value{};                                  \
    ::tickwire::read_fields(value, from);          \
    return value;                                  \
  }                                                \
  template <typename Self = Struct>                \
  void write(typename Schema::Builder to) const {  \
    ::tickwire::write_fields<Self>(*this, to);     \
  }                                                \
  TICKWIRE_BEGIN_FIELDS

/// Starts the fields of a struct that is only nested in others, or has its own `read` and `write`.
#define TICKWIRE_BEGIN_FIELDS \
  static ::tickwire::detail::FieldIndex<0> tickwire_count(::tickwire::detail::FieldRank<0>)

/// Declares the member `Type name`, for the schema's field with the getter `get##Name`. Any rules
/// follow `Name`. An initialiser follows the macro.
#define TICKWIRE_FIELD(Type, name, Name, ...)             \
  TICKWIRE_MEMBER(name, Name __VA_OPT__(, ) __VA_ARGS__); \
  Type name

/// Declares the member `std::array<Type, size> name`, for the numbered fields `name0`, `name1` and
/// so on. `size` is at most 16.
#define TICKWIRE_ARRAY(Type, size, name, Name, ...)                                       \
  static_assert((size) <= 16, "TICKWIRE_ARRAY takes at most 16 elements");                \
  TICKWIRE_DETAIL_ENTRY(TICKWIRE_DETAIL_ELEMENTS(name, Name __VA_OPT__(, ) __VA_ARGS__)); \
  ::std::array<Type, size> name

/// Like TICKWIRE_FIELD, for a member that exists already: an inherited one, or a part of another,
/// such as `position.x`.
#define TICKWIRE_MEMBER(path, Name, ...) \
  TICKWIRE_DETAIL_ENTRY(TICKWIRE_DETAIL_VISIT(path, Name __VA_OPT__(, ) __VA_ARGS__))

// NOLINTEND(bugprone-macro-parentheses)
