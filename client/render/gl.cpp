#include "client/render/gl.hpp"

#include <glad/gl.h>

#include <array>
#include <cassert>
#include <string>

#include "tickwire/types.hpp"

namespace client::gl {
namespace {

void attach(GLuint program, GLenum stage, const char* preamble, const char* source) {
  const GLuint shader = glCreateShader(stage);
  const std::array parts{"#version 330 core\n", preamble, source};
  glShaderSource(shader, parts.size(), parts.data(), nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);

  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_TRUE) return;

  std::array<char, 512> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  throw tickwire::Error{std::string{"the graphics driver could not compile a shader: "} +
                        log.data()};
}

}  // namespace

Program::Program(const char* preamble, const char* vertex, const char* fragment)
    : id_{glCreateProgram()} {
  attach(id_, GL_VERTEX_SHADER, preamble, vertex);
  attach(id_, GL_FRAGMENT_SHADER, preamble, fragment);
  glLinkProgram(id_);

  GLint linked = GL_FALSE;
  glGetProgramiv(id_, GL_LINK_STATUS, &linked);
  if (linked != GL_TRUE) throw tickwire::Error{"the graphics driver could not link a shader"};
}

Program::~Program() {
  glDeleteProgram(id_);
}

void Program::use() const {
  glUseProgram(id_);
}

void Program::set(const char* name, float value) const {
  glUniform1f(glGetUniformLocation(id_, name), value);
}

void Program::set(const char* name, glm::vec3 value) const {
  glUniform3f(glGetUniformLocation(id_, name), value.x, value.y, value.z);
}

void Program::set(const char* name, const glm::mat4& value) const {
  glUniformMatrix4fv(glGetUniformLocation(id_, name), 1, GL_FALSE, &value[0].x);
}

DrawBatch::DrawBatch(const std::vector<int>& attribute_widths, int vertices_per_instance)
    : vertices_per_instance_{vertices_per_instance} {
  glGenVertexArrays(1, &array_);
  glGenBuffers(1, &buffer_);
  glBindVertexArray(array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);

  for (const int width : attribute_widths) stride_ += width * static_cast<int>(sizeof(float));

  GLuint index = 0;
  std::uintptr_t offset = 0;
  for (const int width : attribute_widths) {
    glEnableVertexAttribArray(index);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto* start = reinterpret_cast<void*>(offset);
    glVertexAttribPointer(index, width, GL_FLOAT, GL_FALSE, stride_, start);
    glVertexAttribDivisor(index++, vertices_per_instance > 0 ? 1 : 0);
    offset += width * sizeof(float);
  }
}

DrawBatch::~DrawBatch() {
  glDeleteBuffers(1, &buffer_);
  glDeleteVertexArrays(1, &array_);
}

void DrawBatch::fill(std::span<const std::byte> bytes, std::size_t item_bytes) {
  assert(static_cast<int>(item_bytes) == stride_);
  count_ = static_cast<int>(bytes.size() / item_bytes);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(),
               vertices_per_instance_ > 0 ? GL_STREAM_DRAW : GL_STATIC_DRAW);
}

void DrawBatch::draw() const {
  glBindVertexArray(array_);
  if (vertices_per_instance_ > 0) {
    glDrawArraysInstanced(GL_TRIANGLES, 0, vertices_per_instance_, count_);
  } else {
    glDrawArrays(GL_TRIANGLES, 0, count_);
  }
}

Texture::Texture(int side) {
  const std::vector<std::uint32_t> transparent(static_cast<std::size_t>(side) * side);
  glGenTextures(1, &id_);
  glBindTexture(GL_TEXTURE_2D, id_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               transparent.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
}

Texture::~Texture() {
  glDeleteTextures(1, &id_);
}

void Texture::upload(int x, int y, int side, std::span<const std::uint32_t> pixels) const {
  glBindTexture(GL_TEXTURE_2D, id_);
  glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, side, side, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
}

}  // namespace client::gl
