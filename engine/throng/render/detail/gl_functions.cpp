#include <throng/render/detail/gl_functions.hpp>

#include <throng/core/error.hpp>

#include <array>
#include <sstream>

namespace throng::detail {
namespace {

template <class Function>
void find(GlRenderer::Loader loader, const char* name, Function& function) {
    function = reinterpret_cast<Function>(loader(name));
    if (function == nullptr) {
        throw Error(std::string("the OpenGL driver has no ") + name);
    }
}

} // namespace

std::string gl_text(GlRenderer::Loader loader, GLenum which) {
    const auto get = reinterpret_cast<decltype(&glGetString)>(loader != nullptr ? loader("glGetString") : nullptr);
    const GLubyte* text = get != nullptr ? get(which) : nullptr;
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

GlFunctions::GlFunctions(GlRenderer::Loader loader) {
    const std::string version = gl_text(loader, GL_VERSION);
    int major = 0;
    int minor = 0;
    char dot = 0;
    constexpr std::string_view es = "OpenGL ES ";
    is_es = version.starts_with(es);
    std::istringstream(version.substr(is_es ? es.size() : 0)) >> major >> dot >> minor;
    if (std::pair(major, minor) < std::pair(3, is_es ? 0 : 3)) {
        throw Error("OpenGL 3.3 is needed, and " + (version.empty() ? "no context is current" : "this is " + version));
    }
#define THRONG_GL_FIND(name) find(loader, #name, name);
    THRONG_GL_FUNCTIONS(THRONG_GL_FIND)
#undef THRONG_GL_FIND
}

GLuint GlFunctions::program(const char* vertex_source, const char* fragment_source) const {
    const GLuint made = glCreateProgram();
    std::string complaints;
    std::array<char, 1024> log{};
    for (const auto& [kind, source] :
         {std::pair{GL_VERTEX_SHADER, vertex_source}, std::pair{GL_FRAGMENT_SHADER, fragment_source}}) {
        const GLuint shader = glCreateShader(kind);
        const std::array texts{
            is_es ? "#version 300 es\nprecision highp float;\nprecision highp int;" : "#version 330 core", source};
        glShaderSource(shader, texts.size(), texts.data(), nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        complaints += log.data();
        glAttachShader(made, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(made);
    GLint linked = 0;
    glGetProgramiv(made, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        glGetProgramInfoLog(made, log.size(), nullptr, log.data());
        glDeleteProgram(made);
        throw Error("the OpenGL driver refused a shader: " + complaints + log.data());
    }
    return made;
}

} // namespace throng::detail
