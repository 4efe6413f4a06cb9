#include "engine/gl.h"

#include <stdio.h>

static void attach_shader(GLuint program, GLenum kind, const char* source) {
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 2, (const char*[]){SHADER_OPENING, source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint gl_program(const char* vertex_source, const char* fragment_source) {
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_source);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    GLint is_linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char reason[1024] = "";
        glGetProgramInfoLog(program, sizeof reason, NULL, reason);
        fprintf(stderr, "wits: error: the graphics driver refused a shader: %s\n", reason);
        glDeleteProgram(program);
    }
    return is_linked ? program : 0;
}

void gl_attribute(GLuint place, GLenum type, size_t stride, size_t offset, GLuint divisor) {
    glEnableVertexAttribArray(place);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
    glVertexAttribPointer(place, 4, type, type != GL_FLOAT, (GLsizei)stride, (const void*)offset);
    glVertexAttribDivisor(place, divisor);
}

GLuint gl_texture(void) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}
