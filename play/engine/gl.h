// OpenGL 3.3, kept to what WebGL 2 also has.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#define SHADER_OPENING \
    "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2DShadow;\n"
#else
#include <epoxy/gl.h>
#define SHADER_OPENING "#version 330 core\n"
#endif

#include <stddef.h>

/// The sources have no version line. Returns 0, with a message on stderr, if they are refused.
GLuint gl_program(const char* vertex_source, const char* fragment_source);

/// Four floats, or four bytes as shares, of the buffer that is bound. A `divisor` of 1 makes it an instance's.
void gl_attribute(GLuint place, GLenum type, size_t stride, size_t offset, GLuint divisor);

/// Makes and binds a texture that is filtered smoothly and does not repeat.
GLuint gl_texture(void);
