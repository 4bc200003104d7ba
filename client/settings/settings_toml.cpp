#include "client/settings/settings_toml.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <variant>

#include "net/toml/toml_section.hpp"

namespace client {
namespace {

using tickwire::TomlSection;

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
  const TomlSection& section;
  std::string_view name;
  Bindings& keys;

  void operator()(std::string* text) const { *text = section.text(name)->text; }
  void operator()(bool* flag) const { *flag = *section.flag(name); }

  void operator()(std::vector<std::string>* list) const {
    for (const tickwire::Phrase& item : section.texts(name)) list->push_back(item.text);
    list->resize(std::min(list->size(), Settings::most_recent));
  }

  void operator()(Bounded<int> field) const {
    *field.value = *section.integer(name, field.range.least, field.range.most);
  }
  void operator()(Bounded<double> field) const {
    *field.value = *section.number(name, field.range.least, field.range.most);
  }

  void operator()(Key* slot) const {
    const Key key = section.is_text(name) ? key_named(section.text(name)->text) : no_key;
    if (key == no_key) {
      section.refuse(
          name, fmt::format(R"({} takes the name of a key, such as "W", "Space" or "Right Shift")",
                            name));
    }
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

class SettingsReader {
 public:
  /// `prefix` is empty for the top of the file, or else the section's name and a dot.
  void read(const TomlSection& section, const std::string& prefix) {
    // Binding a key swaps it with another, so the order of the lines must not matter.
    TomlSection::Keys names = section.keys();
    std::ranges::sort(names);

    for (const std::string_view name : names) {
      const std::string path = fmt::format("{}{}", prefix, name);
      if (prefix.empty() && section.is_section(name)) {
        read(*section.section(name), path + ".");
      } else if (fields_.contains(path)) {
        read_field(section, name, path);
      } else if (path != "format") {
        // Saving would silently drop a misspelt setting.
        section.refuse_unknown(name, "", names_under(prefix));
      }
    }
  }

  Settings settings;

 private:
  void read_field(const TomlSection& section, std::string_view name, const std::string& path) {
    std::visit(FieldReader{section, name, settings.keys}, fields_.at(path));
    if (Key* const* key = std::get_if<Key*>(&fields_.at(path))) {
      const auto [first, is_new] = bound_.emplace(**key, path);
      if (!is_new) section.refuse(name, path + " has the same key as " + first->second);
    }
  }

  /// All the paths, if the section itself is unknown.
  [[nodiscard]] TomlSection::Keys names_under(std::string_view prefix) const {
    TomlSection::Keys names;
    for (const auto& [path, field] : fields_) {
      if (path.starts_with(prefix)) names.push_back(std::string_view{path}.substr(prefix.size()));
    }
    return names.empty() ? names_under("") : names;
  }

  std::map<std::string, Field> fields_ = fields_of(settings);
  std::map<Key, std::string> bound_;
};

}  // namespace

Settings parse_settings(std::string_view text) {
  const TomlSection top = TomlSection::parse(text, "");
  if (top.integer("format").value_or(format_version) != format_version) {
    top.refuse("format", fmt::format("this version reads only format {}", format_version));
  }

  SettingsReader reader;
  reader.read(top, "");
  return reader.settings;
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
