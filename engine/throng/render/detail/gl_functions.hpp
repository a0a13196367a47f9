// OpenGL's functions, found at run time, so that the program starts where there is no OpenGL.
#pragma once

#include <throng/render/gl_renderer.hpp>

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#define GL_GLEXT_PROTOTYPES 1
#include <SDL_opengl.h>
#endif

// clang-format off
#define THRONG_GL_FUNCTIONS(X) \
    X(glActiveTexture) X(glAttachShader) X(glBindBuffer) X(glBindFramebuffer) X(glBindSampler) X(glBindTexture) \
    X(glBindVertexArray) X(glBlendEquation) X(glBlendFunc) X(glBufferData) X(glCompileShader) X(glCreateProgram) \
    X(glCreateShader) X(glDeleteBuffers) X(glDeleteFramebuffers) X(glDeleteProgram) X(glDeleteShader) \
    X(glDeleteTextures) X(glDeleteVertexArrays) X(glDisable) X(glDrawArraysInstanced) X(glDrawElements) \
    X(glEnable) X(glEnableVertexAttribArray) X(glFramebufferTexture2D) X(glGenBuffers) X(glGenerateMipmap) \
    X(glGenFramebuffers) X(glGenTextures) X(glGenVertexArrays) X(glGetIntegerv) X(glGetProgramInfoLog) \
    X(glGetProgramiv) X(glGetShaderInfoLog) X(glGetUniformLocation) X(glLinkProgram) X(glMapBufferRange) \
    X(glPixelStorei) X(glReadPixels) X(glScissor) X(glShaderSource) X(glTexImage2D) X(glTexParameteri) \
    X(glTexSubImage2D) X(glUniform1iv) X(glUniform4fv) X(glUnmapBuffer) X(glUseProgram) X(glVertexAttribIPointer) \
    X(glVertexAttribDivisor) X(glVertexAttribPointer) X(glViewport)
// clang-format on

namespace throng::detail {

/// What glGetString says; empty with no context.
std::string gl_text(GlRenderer::Loader loader, GLenum which);

struct GlFunctions {
    /// Throws Error for a context older than 3.3, or than ES 3.0.
    explicit GlFunctions(GlRenderer::Loader loader);

    /// Compiles and links sources that name no version. Throws Error with the compiler's words.
    GLuint program(const char* vertex_source, const char* fragment_source) const;

    bool is_es = false;

#define THRONG_GL_MEMBER(name) decltype(&::name) name = nullptr; // NOLINT
    THRONG_GL_FUNCTIONS(THRONG_GL_MEMBER)                        // NOLINT(readability-identifier-naming)
#undef THRONG_GL_MEMBER
};

/// An offset into a buffer, as OpenGL takes it.
inline const void* gl_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

} // namespace throng::detail
