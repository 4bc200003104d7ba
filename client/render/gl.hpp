// OpenGL's objects, each with one owner. They need the window's context.
#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <span>
#include <vector>

namespace client::gl {

class NonCopyable {
 public:
  NonCopyable() = default;
  NonCopyable(const NonCopyable&) = delete;
  NonCopyable& operator=(const NonCopyable&) = delete;
};

class Program : NonCopyable {
 public:
  /// `shared` goes before both sources. Throws tickwire::Error with the compiler's words.
  Program(const char* preamble, const char* vertex, const char* fragment);
  ~Program();

  void use() const;
  /// These need the program to be in use. A uniform that it lacks is ignored.
  void set(const char* name, float value) const;
  void set(const char* name, glm::vec3 value) const;
  void set(const char* name, const glm::mat4& value) const;

 private:
  unsigned id_;
};

/// Items made of floats, which are either vertices or instances of a shape that the shader makes.
class DrawBatch : NonCopyable {
 public:
  /// `floats` is each attribute's width. With no `vertices_each`, the items are vertices.
  explicit DrawBatch(const std::vector<int>& attribute_widths, int vertices_per_instance);
  ~DrawBatch();

  template <typename Item>
  void fill(const std::vector<Item>& items) {
    fill(std::as_bytes(std::span{items}), sizeof(Item));
  }
  void draw() const;

 private:
  void fill(std::span<const std::byte> bytes, std::size_t item_bytes);

  unsigned array_ = 0;
  unsigned buffer_ = 0;
  int vertices_per_instance_;
  int stride_ = 0;
  int count_ = 0;
};

/// A square of RGBA pixels that starts out clear.
class Texture : NonCopyable {
 public:
  explicit Texture(int side);
  ~Texture();

  void upload(int x, int y, int side, std::span<const std::uint32_t> pixels) const;
  [[nodiscard]] unsigned id() const { return id_; }

 private:
  unsigned id_ = 0;
};

}  // namespace client::gl
