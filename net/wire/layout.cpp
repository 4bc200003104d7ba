#include "net/wire/layout.hpp"

#include <capnp/schema.capnp.h>
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "net/base/random.hpp"

namespace tickwire {
namespace {

using LayoutField = Layout::Field;
using SchemaType = capnp::schema::Type;

// Indexed by SchemaType::Which.
constexpr std::array<const char*, 19> type_names{
    "Void",   "Bool",    "Int8",     "Int16",        "Int32",     "Int64", "UInt8",
    "UInt16", "UInt32",  "UInt64",   "Float32",      "Float64",   "Text",  "Data",
    "List",   "an enum", "a struct", "an interface", "AnyPointer"};
constexpr std::array<const char*, 3> constant_names{"tick_rate", "snapshot_rate", "patch_size"};

// A field's first byte holds its type, and says which of the rarer values follow.
constexpr std::uint64_t type_mask = 0x1F;
constexpr std::uint64_t list_flag = 0x20;
constexpr std::uint64_t default_flag = 0x40;
constexpr std::uint64_t union_flag = 0x80;

// Bounds the work that a peer can cause, if the game has a struct that contains itself.
constexpr std::size_t max_struct_comparisons = 1024;

std::uint64_t hash_layout_bytes(Bytes bytes) {
  std::uint64_t hash = bytes.size();
  for (const std::byte byte : bytes) hash = mix_bits(hash + 1) ^ static_cast<std::uint8_t>(byte);
  return std::max<std::uint64_t>(mix_bits(hash), 1);
}

/// 0 for a field whose default is zero or null.
std::uint64_t default_of(capnp::schema::Value::Reader value) {
  const capnp::AnyStruct::Reader raw{value};
  const auto data =
      std::as_bytes(std::span{raw.getDataSection().begin(), raw.getDataSection().size()});
  // The first two bytes only repeat the field's type.
  const bool is_zero =
      std::ranges::all_of(data.subspan(2), [](std::byte byte) { return byte == std::byte{}; });
  if (is_zero && raw.getPointerSection()[0].isNull()) return 0;

  const kj::Array<capnp::word> words = capnp::canonicalize(value);
  return hash_layout_bytes(std::as_bytes(std::span{words.begin(), words.size()})) >> 36 | 1;
}

/// Lists the structs that a game's parts use, breadth first.
class SchemaWalk {
 public:
  explicit SchemaWalk(const detail::GameInfo& game) {
    description.constants = {static_cast<std::uint64_t>(game.tick_rate),
                             static_cast<std::uint64_t>(game.snapshot_rate),
                             static_cast<std::uint64_t>(game.patch_size)};
    static_assert(std::tuple_size_v<decltype(game.schemas)> == detail::part_count);
    for (std::size_t part = 0; part < detail::part_count; ++part) {
      if (game.schemas[part] != nullptr) description.parts[part] = 1 + index_of(game.schemas[part]);
    }

    while (description.structs.size() < found_.size()) {
      std::map<int, LayoutField> numbered;
      add_fields(found_[description.structs.size()], "", 0, numbered);
      std::vector<LayoutField>& fields = description.structs.emplace_back();
      for (auto& [number, field] : numbered) fields.push_back(std::move(field));
    }
  }

  Layout::Description description;

 private:
  static detail::CompiledSchema dependency(detail::CompiledSchema user, std::uint64_t id) {
    const std::span all{user->dependencies, user->dependencyCount};
    return *std::ranges::find(all, id, [](detail::CompiledSchema each) { return each->id; });
  }

  std::size_t index_of(detail::CompiledSchema schema) {
    const std::size_t index = std::ranges::find(found_, schema) - found_.begin();
    if (index == found_.size()) found_.push_back(schema);
    return index;
  }

  void add_fields(detail::CompiledSchema schema, const std::string& prefix, std::uint64_t outer_tag,
                  std::map<int, LayoutField>& numbered) {
    const auto node =
        capnp::readMessageUnchecked<capnp::schema::Node>(schema->encodedNode).getStruct();
    for (const auto field : node.getFields()) {
      const std::string name = prefix + field.getName().cStr();

      // A union's first member counts as an ordinary field, since a field may later become one.
      std::uint64_t tag = outer_tag;
      const std::uint16_t member = field.getDiscriminantValue();
      if (member != 0 && member != capnp::schema::Field::NO_DISCRIMINANT) {
        tag = (tag * 61 + node.getDiscriminantOffset()) * 61 + member;
      }

      if (field.isGroup()) {
        add_fields(dependency(schema, field.getGroup().getTypeId()), name + '.', tag, numbered);
        continue;
      }
      LayoutField& added = numbered[field.getOrdinal().getExplicit()];
      added = {.name = name,
               .offset = field.getSlot().getOffset(),
               .default_value = default_of(field.getSlot().getDefaultValue()),
               .union_tag = tag};
      SchemaType::Reader type = field.getSlot().getType();
      for (; type.isList(); type = type.getList().getElementType()) ++added.list_depth;
      added.type = static_cast<std::uint64_t>(type.which());
      if (type.isStruct())
        added.target = index_of(dependency(schema, type.getStruct().getTypeId()));
    }
  }

  std::vector<detail::CompiledSchema> found_;
};

void append_varint(std::vector<std::byte>& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<std::byte>(value | 0x80));
  out.push_back(static_cast<std::byte>(value));
}

void append_field(std::vector<std::byte>& out, const LayoutField& field) {
  out.push_back(static_cast<std::byte>(field.type | (field.list_depth != 0 ? list_flag : 0) |
                                       (field.default_value != 0 ? default_flag : 0) |
                                       (field.union_tag != 0 ? union_flag : 0)));
  append_varint(out, field.offset);
  for (const std::uint64_t value : {field.list_depth, field.default_value, field.union_tag}) {
    if (value != 0) append_varint(out, value);
  }
  if (field.type == SchemaType::STRUCT) append_varint(out, field.target);
}

std::vector<std::byte> encode_layout(const Layout::Description& description) {
  constexpr std::size_t max_count_bytes = 2;

  std::vector<std::byte> out;
  for (const std::uint64_t constant : description.constants) append_varint(out, constant);
  // The parts of shared physics come last, and are listed only if the game has them.
  constexpr auto body_part = static_cast<std::size_t>(detail::Part::body);
  const auto parts = std::span{description.parts}.first(
      description.parts[body_part] + description.parts.back() == 0 ? body_part
                                                                   : detail::part_count);
  append_varint(out, parts.size());
  for (const std::uint64_t part : parts) append_varint(out, part);

  for (const std::vector<LayoutField>& fields : description.structs) {
    if (out.size() + max_count_bytes > Layout::max_bytes) break;

    std::vector<std::byte> body;
    std::size_t count = 0;
    for (; count < fields.size(); ++count) {
      const std::size_t before = body.size();
      append_field(body, fields[count]);
      if (out.size() + max_count_bytes + body.size() > Layout::max_bytes) {
        body.resize(before);
        break;
      }
    }
    append_varint(out, count);
    out.insert(out.end(), body.begin(), body.end());
    if (count < fields.size()) break;
  }
  return out;
}

class LayoutDecoder {
 public:
  explicit LayoutDecoder(Bytes bytes) : rest_{bytes} { require(bytes.size() <= Layout::max_bytes); }

  Layout::Description decode() {
    Layout::Description description;
    for (std::uint64_t& constant : description.constants) constant = varint();

    // A later version of the library may have more parts.
    const std::uint64_t parts = varint();
    for (std::uint64_t part = 0; part < parts; ++part) {
      const std::uint64_t value = varint();
      if (part < description.parts.size()) description.parts[part] = value;
    }

    while (!rest_.empty()) {
      std::vector<LayoutField>& fields = description.structs.emplace_back();
      for (std::uint64_t left = varint(); left > 0; --left) fields.push_back(field());
    }
    return description;
  }

 private:
  static void require(bool condition) {
    if (!condition) throw BadMessage{"a malformed description of its fields"};
  }

  std::uint64_t byte() {
    require(!rest_.empty());
    return static_cast<std::uint64_t>(std::exchange(rest_, rest_.subspan(1)).front());
  }

  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      require(shift < 64);
      const std::uint64_t next = byte();
      value |= (next & 0x7F) << shift;
      if (next < 0x80) return value;
    }
  }

  LayoutField field() {
    const std::uint64_t first = byte();
    LayoutField field{.type = first & type_mask, .offset = varint()};
    require(field.type < type_names.size());
    if ((first & list_flag) != 0) field.list_depth = varint();
    if ((first & default_flag) != 0) field.default_value = varint();
    if ((first & union_flag) != 0) field.union_tag = varint();
    if (field.type == SchemaType::STRUCT) field.target = varint();
    return field;
  }

  Bytes rest_;
};

std::string type_name(const LayoutField& field) {
  const char* const element = type_names.at(field.type);
  if (field.list_depth == 0) return element;
  if (field.list_depth == 1) return fmt::format("List({})", element);
  return fmt::format("{} nested lists of {}", field.list_depth, element);
}

bool same_type(const LayoutField& one, const LayoutField& other) {
  const auto holds = [](const LayoutField& any, const LayoutField& specific) {
    const bool is_pointer = specific.list_depth > 0 || specific.type == SchemaType::TEXT ||
                            specific.type == SchemaType::DATA ||
                            specific.type == SchemaType::STRUCT;
    return any.type == SchemaType::ANY_POINTER && any.list_depth == 0 && is_pointer;
  };
  return (one.type == other.type && one.list_depth == other.list_depth) || holds(one, other) ||
         holds(other, one);
}

/// How two fields with the same number differ, as the rest of a sentence that names the field.
std::optional<std::string> field_difference(const LayoutField& ours, const LayoutField& theirs,
                                            std::string_view our_side,
                                            std::string_view their_side) {
  const auto differs_in = [&](std::string_view property) {
    return fmt::format("has one {} {} and another {}", property, our_side, their_side);
  };

  if (!same_type(ours, theirs)) {
    return fmt::format("is {} {} and {} {}", type_name(ours), our_side, type_name(theirs),
                       their_side);
  }
  if ((ours.union_tag == 0) != (theirs.union_tag == 0)) {
    const bool in_ours = ours.union_tag != 0;
    return fmt::format("is in a union {} but not {}", in_ours ? our_side : their_side,
                       in_ours ? their_side : our_side);
  }
  if (ours.union_tag != theirs.union_tag) return differs_in("union tag");
  if (ours.offset != theirs.offset) return differs_in("offset");
  if (ours.default_value != theirs.default_value) return differs_in("default");
  return std::nullopt;
}

}  // namespace

Layout::Layout(const detail::GameInfo& game)
    : ours_{SchemaWalk{game}.description},
      bytes_{encode_layout(ours_)},
      hash_{hash_layout_bytes(bytes_)} {}

std::optional<std::string> Layout::difference(Bytes theirs, std::string_view our_side,
                                              std::string_view their_side) const {
  const Description other = LayoutDecoder{theirs}.decode();

  for (std::size_t i = 0; i < constant_names.size(); ++i) {
    const std::uint64_t our_value = ours_.constants[i];
    const std::uint64_t their_value = other.constants[i];
    if (our_value == their_value || our_value == 0 || their_value == 0) continue;
    return fmt::format("{} is {} {} and {} {}", constant_names[i], our_value, our_side, their_value,
                       their_side);
  }

  struct Comparison {
    std::uint64_t ours;
    std::uint64_t theirs;
    std::string name;
  };
  std::deque<Comparison> queue;
  std::set<std::pair<std::uint64_t, std::uint64_t>> seen;
  const auto enqueue = [&](std::uint64_t our_index, std::uint64_t their_index, std::string name) {
    if (their_index >= other.structs.size() || seen.size() == max_struct_comparisons) return;
    if (!seen.emplace(our_index, their_index).second) return;
    queue.push_back({our_index, their_index, std::move(name)});
  };

  for (std::size_t part = 0; part < detail::part_count; ++part) {
    if (ours_.parts[part] == 0 || other.parts[part] == 0) continue;
    enqueue(ours_.parts[part] - 1, other.parts[part] - 1, part_names[part]);
  }

  for (; !queue.empty(); queue.pop_front()) {
    const Comparison& next = queue.front();
    const std::vector<Field>& our_fields = ours_.structs[next.ours];
    const std::vector<Field>& their_fields = other.structs[next.theirs];

    for (std::size_t i = 0; i < std::min(our_fields.size(), their_fields.size()); ++i) {
      const Field& field = our_fields[i];
      if (const auto how = field_difference(field, their_fields[i], our_side, their_side)) {
        return fmt::format("{}.{} {}", next.name, field.name, *how);
      }
      if (field.type == SchemaType::STRUCT && their_fields[i].type == SchemaType::STRUCT) {
        enqueue(field.target, their_fields[i].target,
                fmt::format("{}.{}{}", next.name, field.name, field.list_depth > 0 ? "[]" : ""));
      }
    }
  }
  return std::nullopt;
}

}  // namespace tickwire
