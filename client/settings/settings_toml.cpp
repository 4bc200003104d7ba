#include "client/settings/settings_toml.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <sstream>
#include <variant>

#include "net/base/user_text.hpp"
#include "net/toml/toml_section.hpp"

namespace client {
namespace {

using tickwire::TomlSection;

constexpr int format_version = 1;

template <typename Number>
struct BoundedField {
  Number* value;
  SettingRange<Number> range;
};

using ColourField = std::optional<std::uint8_t>;

using SettingField = std::variant<std::string*, std::vector<std::string>*, bool*, BoundedField<int>,
                                  BoundedField<double>, KeyCode*, ColourField*, cubes::Mode*>;

/// Maps each setting's dotted path to its variable, for both reading and writing.
std::map<std::string, SettingField> fields_of(UserSettings& settings) {
  std::map<std::string, SettingField> fields{
      {"name", &settings.name},
      {"recent", &settings.recent},
      {"colour", &settings.colour},
      {"partner.name", &settings.partner_name},
      {"partner.colour", &settings.partner_colour},
      {"host.mode", &settings.host.mode},
      {"host.teams", &settings.host.teams},
      {"host.bots", BoundedField<int>{&settings.host.bots, HostChoices::bots_range}},
      {"host.save", &settings.host.save},
      {"host.spectators", &settings.host.spectators},
      {"host.record", &settings.host.record},
      {"mouse.speed", BoundedField<double>{&settings.mouse_speed, UserSettings::mouse_speed_range}},
      {"mouse.invert", &settings.invert_mouse},
      {"window.width", BoundedField<int>{&settings.width, UserSettings::window_size_range}},
      {"window.height", BoundedField<int>{&settings.height, UserSettings::window_size_range}},
      {"window.full_screen", &settings.full_screen},
      {"window.vsync", &settings.vsync},
      {"window.smooth_edges", &settings.smooth_edges},
      {"window.frame_limit",
       BoundedField<int>{&settings.frame_limit, UserSettings::frame_limit_range}},
      {"window.ui_scale", BoundedField<double>{&settings.ui_scale, UserSettings::ui_scale_range}},
      {"window.show_keys", &settings.show_keys},
      {"sound.volume", BoundedField<int>{&settings.volume, UserSettings::volume_range}},
      {"gamepad.first_player",
       BoundedField<int>{&settings.first_gamepad_player, UserSettings::player_range}},
  };
  for (std::size_t i = 0; i < action_count; ++i) {
    fields[fmt::format("first_keys.{}", action_names[i].stored)] = &settings.keys.seats[0][i];
    fields[fmt::format("second_keys.{}", action_names[i].stored)] = &settings.keys.seats[1][i];
  }
  for (std::size_t i = 0; i < shortcut_count; ++i) {
    fields[fmt::format("shortcuts.{}", shortcut_names[i].stored)] = &settings.keys.shortcuts[i];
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
    list->resize(std::min(list->size(), UserSettings::max_recent));
  }

  void operator()(BoundedField<int> field) const {
    // Unlike the other files, this one may write a whole number as 800.0.
    const double value = *section.number(name, field.range.min, field.range.max, "a whole number");
    *field.value = static_cast<int>(value);
    if (*field.value != value) section.refuse(name, fmt::format("{} takes a whole number", name));
  }
  void operator()(BoundedField<double> field) const {
    *field.value = *section.number(name, field.range.min, field.range.max);
  }

  void operator()(ColourField* colour) const {
    int hue = 0;
    (*this)(BoundedField<int>{&hue, {0, UINT8_MAX}});
    *colour = static_cast<std::uint8_t>(hue);
  }

  void operator()(cubes::Mode* mode) const {
    const std::string text = section.text(name)->text;
    const auto found = cubes::find_mode(tickwire::ascii_lowercase(tickwire::trim_user_text(text)));
    if (!found) {
      section.refuse(name,
                     fmt::format("{} takes one of {}", name, fmt::join(cubes::mode_names(), ", ")));
    }
    *mode = *found;
  }

  void operator()(KeyCode* slot) const {
    const KeyCode key = section.is_text(name) ? key_named(section.text(name)->text) : no_key;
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
  void operator()(const KeyCode* key) const { table.insert(name, key_name(*key)); }
  void operator()(const cubes::Mode* mode) const { table.insert(name, cubes::name_of(*mode)); }

  void operator()(const ColourField* colour) const {
    if (*colour) table.insert(name, int{**colour});
  }

  void operator()(const std::vector<std::string>* list) const {
    toml::array items;
    items.insert(items.end(), list->begin(), list->end());
    table.insert(name, items);
  }

  template <typename Number>
  void operator()(BoundedField<Number> field) const {
    table.insert(name, *field.value);
  }
};

/// Visits a setting of the merged version. `base` and `ours` hold the same setting.
struct FieldMerger {
  const SettingField& base;
  const SettingField& ours;
  UserSettings& merged;

  template <typename Value>
  void operator()(Value* field) const {
    if (*std::get<Value*>(ours) != *std::get<Value*>(base)) *field = *std::get<Value*>(ours);
  }

  template <typename Number>
  void operator()(BoundedField<Number> field) const {
    const Number value = *std::get<BoundedField<Number>>(ours).value;
    if (value != *std::get<BoundedField<Number>>(base).value) *field.value = value;
  }

  // Rebinding swaps, so two windows can never give one key two uses.
  void operator()(KeyCode* slot) const {
    const KeyCode key = *std::get<KeyCode*>(ours);
    if (key != *std::get<KeyCode*>(base)) merged.keys.rebind(*slot, key);
  }

  void operator()(std::vector<std::string>* recent) const {
    const auto& our_recent = *std::get<decltype(recent)>(ours);
    const auto& old_recent = *std::get<decltype(recent)>(base);
    if (our_recent == old_recent) return;
    for (const std::string& address : std::views::reverse(our_recent)) {
      if (address == our_recent.front() || std::ranges::count(old_recent, address) == 0) {
        merged.remember_address(address);
      }
    }
  }
};

class SettingsReader {
 public:
  /// `prefix` is empty for the top of the file, or else the section's name and a dot.
  void read(const TomlSection& section, const std::string& prefix) {
    // Binding a key can swap two bindings, so sort to make the result independent of line order.
    TomlSection::Keys names = section.keys();
    std::ranges::sort(names);

    for (const std::string_view name : names) {
      const std::string path = fmt::format("{}{}", prefix, name);
      if (prefix.empty() && section.is_section(name)) {
        read(*section.section(name), path + ".");
      } else if (fields_.contains(path)) {
        read_field(section, name, path);
      } else if (path != "format" && path != "host_sandbox") {
        // Reject a misspelt setting, which the next save would otherwise drop silently.
        refuse_unknown(section, prefix, name);
      }
    }
  }

  UserSettings settings;

 private:
  void read_field(const TomlSection& section, std::string_view name, const std::string& path) {
    std::visit(FieldReader{section, name, settings.keys}, fields_.at(path));
    if (KeyCode* const* key = std::get_if<KeyCode*>(&fields_.at(path))) {
      const auto [first, is_new] = bound_.emplace(**key, path);
      if (!is_new) section.refuse(name, path + " has the same key as " + first->second);
    }
  }

  [[noreturn]] void refuse_unknown(const TomlSection& section, std::string_view prefix,
                                   std::string_view name) const {
    TomlSection::Keys known;
    for (const auto& [path, field] : fields_) {
      if (path.starts_with(prefix)) known.push_back(std::string_view{path}.substr(prefix.size()));
    }
    if (!known.empty()) section.refuse_unknown(name, "", known);
    prefix.remove_suffix(1);
    section.refuse("", fmt::format("unknown section {}", tickwire::quote_user_text(prefix)));
  }

  std::map<std::string, SettingField> fields_ = fields_of(settings);
  std::map<KeyCode, std::string> bound_;
};

}  // namespace

UserSettings parse_settings(std::string_view text) {
  const TomlSection top = TomlSection::parse(text, "");
  if (top.integer("format").value_or(format_version) != format_version) {
    top.refuse("format", fmt::format("this version reads only format {}", format_version));
  }

  SettingsReader reader;
  // The first release had this key in place of host.mode.
  if (top.flag("host_sandbox").value_or(false)) reader.settings.host.mode = cubes::Mode::sandbox;
  reader.read(top, "");
  return reader.settings;
}

std::string to_toml(const UserSettings& settings) {
  UserSettings copy = settings;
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
  text << "# tickwire-client's settings. Keys are named by their position on a US keyboard.\n"
       << root << '\n';
  return text.str();
}

UserSettings merge_settings(UserSettings base, UserSettings ours, UserSettings theirs) {
  const auto base_fields = fields_of(base);
  const auto our_fields = fields_of(ours);
  for (const auto& [path, field] : fields_of(theirs)) {
    std::visit(FieldMerger{base_fields.at(path), our_fields.at(path), theirs}, field);
  }
  return theirs;
}

}  // namespace client
