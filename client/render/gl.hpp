// RAII wrappers for OpenGL objects. They need the window's context to be current.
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
  /// `preamble` is prepended to both sources. Throws tickwire::Error with the compiler's log.
  Program(const char* preamble, const char* vertex, const char* fragment);
  ~Program();

  void use() const;
  /// Set a uniform. The program must be in use. An unknown uniform is ignored.
  void set(const char* name, float value) const;
  void set(const char* name, glm::vec3 value) const;
  void set(const char* name, const glm::mat4& value) const;

 private:
  unsigned id_;
};

/// A vertex array and its buffer, drawn in one call. Each item is made of floats, and is either a
/// vertex or an instance of a shape that the vertex shader generates.
class DrawBatch : NonCopyable {
 public:
  /// `attribute_widths` are in floats. If `vertices_per_instance` is 0, the items are vertices.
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

/// A square RGBA texture, initially transparent.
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
