#include "client/settings/settings_text.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <map>
#include <sstream>
#include <variant>

#include "net/toml/toml_depth.hpp"

namespace client {
namespace {

constexpr int format_version = 1;

template <typename Number>
struct Bounded {
  Number* value;
  Range<Number> range;
};

using Field = std::variant<std::string*, std::vector<std::string>*, bool*, Bounded<int>,
                           Bounded<double>, Key*>;

/// By dotted path. Both reading and writing go by this one list.
std::map<std::string, Field> fields_of(Settings& settings) {
  std::map<std::string, Field> fields{
      {"name", &settings.name},
      {"recent", &settings.recent},
      {"host_sandbox", &settings.host_sandbox},
      {"mouse.speed", Bounded<double>{&settings.mouse_speed, Settings::mouse_speeds}},
      {"mouse.invert", &settings.invert_mouse},
      {"window.width", Bounded<int>{&settings.width, Settings::window_sides}},
      {"window.height", Bounded<int>{&settings.height, Settings::window_sides}},
      {"window.full_screen", &settings.full_screen},
      {"window.vsync", &settings.vsync},
      {"window.smooth_edges", &settings.smooth_edges},
      {"window.frame_limit", Bounded<int>{&settings.frame_limit, Settings::frame_limits}},
      {"window.ui_scale", Bounded<double>{&settings.ui_scale, Settings::ui_scales}},
      {"window.show_keys", &settings.show_keys},
  };
  for (std::size_t i = 0; i < action_count; ++i) {
    fields[fmt::format("first_keys.{}", action_names()[i].stored)] = &settings.keys.seats[0][i];
    fields[fmt::format("second_keys.{}", action_names()[i].stored)] = &settings.keys.seats[1][i];
  }
  for (std::size_t i = 0; i < shortcut_count; ++i) {
    fields[fmt::format("shortcuts.{}", shortcut_names()[i].stored)] = &settings.keys.shortcuts[i];
  }
  return fields;
}

struct FieldReader {
  const std::string& path;
  const toml::node& node;
  Bindings& keys;

  [[noreturn]] void refuse(std::string_view why) const {
    throw tickwire::UsageError{fmt::format("line {}: {} {}", node.source().begin.line, path, why)};
  }

  void operator()(std::string* text) const {
    if (!node.is_string()) refuse("should be text in quotes");
    *text = node.as_string()->get();
  }

  void operator()(std::vector<std::string>* list) const {
    if (!node.is_array()) refuse("should be a list");
    for (const toml::node& item : *node.as_array()) {
      FieldReader{path, item, keys}(&list->emplace_back());
    }
    list->resize(std::min(list->size(), Settings::most_recent));
  }

  void operator()(bool* flag) const {
    if (!node.is_boolean()) refuse("should be true or false");
    *flag = node.as_boolean()->get();
  }

  template <typename Number>
  void operator()(Bounded<Number> field) const {
    const auto [least, most] = field.range;
    const auto value = node.is_number() ? node.value<Number>() : std::nullopt;
    const bool fits = value && *value >= least && *value <= most;
    if (!fits) refuse(fmt::format("should be a number from {} to {}", least, most));
    *field.value = *value;
  }

  void operator()(Key* slot) const {
    const Key key = key_named(node.value_or(std::string_view{}));
    if (key == no_key) refuse(R"(should name a key, such as "W", "Space" or "Right Shift")");
    keys.rebind(*slot, key);
  }
};

struct FieldWriter {
  toml::table& table;
  std::string name;

  void operator()(const std::string* text) const { table.insert(name, *text); }
  void operator()(const bool* flag) const { table.insert(name, *flag); }
  void operator()(const Key* key) const { table.insert(name, key_name(*key)); }

  void operator()(const std::vector<std::string>* list) const {
    toml::array items;
    items.insert(items.end(), list->begin(), list->end());
    table.insert(name, items);
  }

  template <typename Number>
  void operator()(Bounded<Number> field) const {
    table.insert(name, *field.value);
  }
};

toml::table parse_table(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw tickwire::UsageError{"it is UTF-16; save it as UTF-8"};
  }
  if (const auto line = tickwire::lab::line_with_too_many_dots(text)) {
    throw tickwire::UsageError{fmt::format("line {}: {}", *line, tickwire::lab::too_many_dots)};
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw tickwire::UsageError{
        fmt::format("line {}: {}", error.source().begin.line, error.description())};
  }
}

}  // namespace

Settings parse_settings(std::string_view text) {
  toml::table root = parse_table(text);
  if (root.contains("format") && root["format"] != format_version) {
    throw tickwire::UsageError{fmt::format("this version reads only format {}", format_version)};
  }
  root.erase("format");

  Settings settings;
  const auto fields = fields_of(settings);
  std::map<Key, std::string> bound;
  const auto read = [&](const std::string& path, const toml::node& node) {
    const FieldReader reader{path, node, settings.keys};
    // Saving would drop a misspelt setting without a word.
    if (!fields.contains(path)) reader.refuse("is not a setting");
    std::visit(reader, fields.at(path));

    if (Key* const* key = std::get_if<Key*>(&fields.at(path))) {
      const auto [first, fresh] = bound.emplace(**key, path);
      if (!fresh) reader.refuse("has the same key as " + first->second);
    }
  };

  for (const auto& [name, node] : root) {
    if (!node.is_table()) {
      read(std::string{name.str()}, node);
      continue;
    }
    for (const auto& [inner, value] : *node.as_table()) {
      read(fmt::format("{}.{}", name.str(), inner.str()), value);
    }
  }
  return settings;
}

std::string to_text(const Settings& settings) {
  Settings copy = settings;
  toml::table root{{"format", format_version}};
  for (const auto& [path, field] : fields_of(copy)) {
    const std::size_t dot = path.find('.');
    if (dot == std::string::npos) {
      std::visit(FieldWriter{root, path}, field);
      continue;
    }
    toml::node& section = root.emplace<toml::table>(path.substr(0, dot)).first->second;
    std::visit(FieldWriter{*section.as_table(), path.substr(dot + 1)}, field);
  }

  std::ostringstream text;
  text << "# tickwire-client's settings. Keys are named by their place on a US keyboard.\n"
       << root << '\n';
  return text.str();
}

}  // namespace client
