// Reads and writes a declared member of any type: a scalar, a text, a list or a nested struct.
#pragma once

#include <capnp/blob.h>

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "tickwire/detail/field_list.hpp"
#include "tickwire/detail/field_rules.hpp"

namespace tickwire::detail {

template <typename T>
inline constexpr bool is_std_vector = false;
template <typename T>
inline constexpr bool is_std_vector<std::vector<T>> = true;

template <typename T>
concept Coordinates = requires(T value) {
  value.x;
  value.y;
};

template <typename T, typename Reader>
concept HasOwnRead = requires(Reader from) {
  { T::read(from) } -> std::same_as<T>;
};

/// Treats the members x, y, z and w of a vector type from another library as declared fields.
template <typename T, typename Visit, typename... Rules>
[[gnu::always_inline]] inline void visit_coordinates(T& value, const char* name, const Visit& visit,
                                                     const Rules&... rules) {
  constexpr bool has_z = requires { value.z; };
  constexpr bool has_w = requires { value.w; };
  static_assert(sizeof(T) < (2 + has_z + has_w) * sizeof(value.x) + alignof(T),
                "this struct has more members than x, y, z and w, so declare its fields");

  visit(value.x, TICKWIRE_DETAIL_ACCESS(name, X), rules...);
  visit(value.y, TICKWIRE_DETAIL_ACCESS(name, Y), rules...);
  if constexpr (has_z) visit(value.z, TICKWIRE_DETAIL_ACCESS(name, Z), rules...);
  if constexpr (has_w) visit(value.w, TICKWIRE_DETAIL_ACCESS(name, W), rules...);
}

template <typename T, typename Wire, typename... Rules>
[[gnu::always_inline]] inline void read_value(T& value, Wire wire, const char* name,
                                              const Rules&... rules);

template <typename Wire, typename T, typename Slot, typename... Rules>
[[gnu::always_inline]] inline void write_value(const T& value, const Slot& slot,
                                               const Rules&... rules);

// A slot is where `write_value` puts a value: a field of a struct, or an element of a list. `set`
// stores a scalar or a text. `init` makes a list or a struct, and returns its Builder.

template <typename Builder, typename Access>
struct FieldSlot {
  [[gnu::always_inline]] void set(auto wire) const { access.set(to, wire); }
  [[nodiscard]] auto init(auto... size) const { return access.init(to, size...); }

  Builder& to;
  const Access& access;
};

template <typename List>
struct ListSlot {
  void set(auto wire) const {
    if constexpr (std::is_same_v<List, capnp::Data::Builder>) {
      list[index] = wire;
    } else {
      list.set(index, wire);
    }
  }
  [[nodiscard]] auto init() const { return list[index]; }
  [[nodiscard]] auto init(unsigned size) const { return list.init(index, size); }

  List& list;
  unsigned index;
};

template <typename Reader>
struct FieldReader {
  template <typename T, typename Access, typename... Rules>
  [[gnu::always_inline]] void operator()(T& member, const Access& access,
                                         const Rules&... rules) const {
    read_value(member, access.get(from), access.name, rules...);
  }

  const Reader& from;
};

template <typename Builder>
struct FieldWriter {
  template <typename T, typename Access, typename... Rules>
  [[gnu::always_inline]] void operator()(const T& member, const Access& access,
                                         const Rules&... rules) const {
    if constexpr ((std::is_same_v<Rules, OmitEmpty> || ...)) {
      if (member.empty()) return;
    }
    using Wire = decltype(access.get(std::declval<typename Builder::Builds::Reader&>()));
    write_value<Wire>(member, FieldSlot<Builder, Access>{to, access}, rules...);
  }

  Builder& to;
};

template <typename T, typename Reader>
[[gnu::always_inline]] inline void read_declared(T& value, const Reader& from) {
  const auto check_then_read = [&]<typename Member, typename... Rules>(
                                   Member& member, const auto& access,
                                   const Rules&... rules) __attribute__((always_inline)) {
    static_assert(is_std_vector<Member> || !(std::is_same_v<Rules, MaxItems> || ...),
                  "max_items() needs a std::vector member");
    FieldReader<Reader>{from}(member, access, rules...);
  };
  visit_fields(value, check_then_read);
}

template <typename T, typename Builder>
[[gnu::always_inline]] inline void write_declared(const T& value, Builder& to) {
  visit_fields(value, FieldWriter<Builder>{to});
}

template <typename T, typename List, typename... Rules>
void read_list(std::vector<T>& items, List list, const char* name, const Rules&... rules) {
  static_assert(
      requires { list[list.size()]; } && !std::is_same_v<List, capnp::Text::Reader>,
      "a std::vector member needs a List or Data field");
  [[maybe_unused]] const auto check_size = [&]<typename Rule>(const Rule& rule) {
    if constexpr (std::is_same_v<Rule, MaxItems>) {
      if (list.size() > rule.limit) refuse_field("too long a list", name);
    }
  };
  (check_size(rules), ...);

  items.clear();
  for (unsigned i = 0; i < list.size(); ++i) {
    T item{};
    read_value(item, list[i], name, rules...);
    items.push_back(std::move(item));
  }
}

template <typename Wire, typename T, typename List, typename... Rules>
void write_list(const std::vector<T>& items, List list, const Rules&... rules) {
  using WireItem = std::remove_cvref_t<decltype(std::declval<Wire>()[0])>;
  for (unsigned i = 0; i < list.size(); ++i) {
    write_value<WireItem, T>(items[i], ListSlot<List>{list, i}, rules...);
  }
}

template <typename T, typename Wire, typename... Rules>
inline void read_value(T& value, Wire wire, const char* name, const Rules&... rules) {
  if constexpr (Scalar<T>) {
    static_assert(Scalar<Wire>, "this member needs a field that is a number, a Bool or an enum");
    static_assert(!std::is_enum_v<Wire> || (!ListRule<Rules> || ...),
                  "a peer may send an enum value that this build does not know, so give the field "
                  "a rule such as in_range(first, last)");
    value = conversion_among(rules...).template from_wire<T>(wire);
    // The conversion clamps to the member's type, which could bring a value into the range.
    if constexpr (std::is_integral_v<T> && std::is_integral_v<Wire> && !std::is_same_v<T, bool> &&
                  std::is_same_v<decltype(conversion_among(rules...)),
                                 decltype(conversion_among())> &&
                  (is_in_range<Rules> || ...)) {
      if (std::cmp_not_equal(+value, +wire)) refuse_field("a value out of range", name);
    }
    (apply_rule(value, name, rules), ...);
  } else if constexpr (std::is_same_v<T, std::string>) {
    static_assert(std::is_same_v<Wire, capnp::Text::Reader>, "a std::string needs a Text field");
    value.assign(wire.begin(), wire.size());
    (apply_rule(value, name, rules), ...);
  } else if constexpr (is_std_vector<T>) {
    read_list(value, wire, name, rules...);
  } else if constexpr (HasOwnRead<T, Wire> || DeclaresFields<T>) {
    static_assert((ListRule<Rules> && ...), "put the rules on the nested struct's own fields");
    if constexpr (HasOwnRead<T, Wire>) {
      value = T::read(wire);
    } else {
      read_declared(value, wire);
    }
  } else if constexpr (Coordinates<T>) {
    visit_coordinates(value, name, FieldReader<Wire>{wire}, rules...);
  } else {
    static_assert(never<T>,
                  "a member must be a number, a bool, an enum, a std::string, a std::vector, or a "
                  "struct that has declared fields, `read` and `write`, or x and y");
  }
}

template <typename Wire, typename T, typename Slot, typename... Rules>
inline void write_value(const T& value, const Slot& slot, const Rules&... rules) {
  if constexpr (Scalar<T>) {
    slot.set(conversion_among(rules...).template to_wire<Wire>(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    slot.set(capnp::Text::Reader{value.c_str(), value.size()});
  } else if constexpr (is_std_vector<T>) {
    write_list<Wire>(value, slot.init(static_cast<unsigned>(value.size())), rules...);
  } else if constexpr (HasOwnRead<T, Wire>) {
    value.write(slot.init());
  } else if constexpr (DeclaresFields<T>) {
    auto nested = slot.init();
    write_declared(value, nested);
  } else if constexpr (Coordinates<T>) {
    auto nested = slot.init();
    visit_coordinates(value, "", FieldWriter<decltype(nested)>{nested}, rules...);
  } else {
    static_assert(never<T>, "TICKWIRE_FIELD cannot write a member of this type");
  }
}

}  // namespace tickwire::detail
