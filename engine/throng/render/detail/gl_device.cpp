#include <throng/render/detail/gl_device.hpp>

#include <throng/core/error.hpp>
#include <throng/render/detail/blend.hpp>
#include <throng/render/detail/gl_functions.hpp>
#include <throng/render/detail/gl_shaders.hpp>

#include <numeric>

namespace throng::detail {
namespace {

constexpr GLenum pixel_format = GL_RGBA;
constexpr GLenum pixel_type = GL_UNSIGNED_BYTE;

PixelBox all_of(const GlTexture& texture) {
    return {0, 0, static_cast<int>(texture.size().x), static_cast<int>(texture.size().y)};
}

} // namespace

GlTexture::GlTexture(GlDevice& device, int width, int height, Filter filter)
    : device_(device.weak_from_this()), size_(width, height), filter_(filter) {
    if (std::max(width, height) > device.largest_texture()) {
        throw Error("a picture of " + std::to_string(width) + " by " + std::to_string(height) +
                    " pixels is too large for the graphics card, which takes sides of up to " +
                    std::to_string(device.largest_texture()));
    }
    const GlFunctions& gl = *device.gl_;
    gl.glGenTextures(1, &name_);
    device.textures_.push_back(name_);
    device.bind(*this);
    gl.glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, pixel_format, pixel_type, nullptr);
    const GLint near = filter == Filter::nearest ? GL_NEAREST : GL_LINEAR;
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, near);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                       filter == Filter::mipmapped ? GL_LINEAR_MIPMAP_LINEAR : near);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

GlTexture::~GlTexture() {
    if (const std::shared_ptr<GlDevice> device = device_.lock()) {
        std::erase(device->textures_, name_);
        device->discarded_.push_back(name_);
    }
}

GlDevice::GlDevice(GlRenderer::Loader loader) : gl_(std::make_unique<GlFunctions>(loader)) {
    set_up_meshes();
    set_up_marks();
    gl_->glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_texture_);
    gl_->glGenFramebuffers(1, &copy_buffer_);
    *white_.canvas().origin = untinted;
}

GlDevice::~GlDevice() {
    discard_textures();
    gl_->glDeleteTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
    gl_->glDeleteFramebuffers(1, &copy_buffer_);
    gl_->glDeleteBuffers(3, std::array{vertices_, indices_, instances_}.data());
    gl_->glDeleteVertexArrays(2, std::array{mesh_layout_, mark_layout_}.data());
    gl_->glDeleteProgram(meshes_.name);
    gl_->glDeleteProgram(marks_.name);
}

void GlDevice::set_up_meshes() {
    const GlFunctions& gl = *gl_;
    meshes_.name = gl.program(mesh_vertex_shader, mesh_fragment_shader);
    meshes_.view = gl.glGetUniformLocation(meshes_.name, "view");
    gl.glGenVertexArrays(1, &mesh_layout_);
    gl.glGenBuffers(1, &vertices_);
    gl.glGenBuffers(1, &indices_);
    gl.glBindVertexArray(mesh_layout_);
    gl.glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    gl.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    gl.glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), gl_offset(offsetof(Vertex, at)));
    gl.glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), gl_offset(offsetof(Vertex, uv)));
    gl.glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), gl_offset(offsetof(Vertex, colour)));
    for (GLuint attribute = 0; attribute < 3; ++attribute) {
        gl.glEnableVertexAttribArray(attribute);
    }
}

void GlDevice::set_up_marks() {
    const GlFunctions& gl = *gl_;
    marks_.name = gl.program(mark_vertex_shader, mark_fragment_shader);
    marks_.view = gl.glGetUniformLocation(marks_.name, "view");
    sprites_uniform_ = gl.glGetUniformLocation(marks_.name, "sprites");
    traits_uniform_ = gl.glGetUniformLocation(marks_.name, "traits");
    texels_uniform_ = gl.glGetUniformLocation(marks_.name, "texels");
    std::array<GLint, sheets_a_call> units{};
    std::iota(units.begin(), units.end(), 0);
    gl.glUseProgram(marks_.name);
    gl.glUniform1iv(gl.glGetUniformLocation(marks_.name, "sheets"), units.size(), units.data());
    gl.glGenVertexArrays(1, &mark_layout_);
    gl.glGenBuffers(1, &instances_);
    gl.glBindVertexArray(mark_layout_);
    gl.glBindBuffer(GL_ARRAY_BUFFER, instances_);
    gl.glVertexAttribDivisor(0, 1);
    gl.glEnableVertexAttribArray(0);
}

void GlDevice::discard_textures() {
    gl_->glDeleteTextures(static_cast<GLsizei>(discarded_.size()), discarded_.data());
    discarded_.clear();
}

void GlDevice::begin(int width, int height) {
    discard_textures();
    frame_ = {0, 0, width, height};
    GLint bound = 0;
    gl_->glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    frame_buffer_ = bound;
}

Bitmap GlDevice::read() const {
    Bitmap picture(frame_.width(), frame_.height());
    const Canvas canvas = picture.canvas();
    gl_->glBindFramebuffer(GL_READ_FRAMEBUFFER, frame_buffer_);
    gl_->glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl_->glPixelStorei(GL_PACK_ALIGNMENT, sizeof(Pixel));
    for (const GLenum setting : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS}) {
        gl_->glPixelStorei(setting, 0);
    }
    gl_->glReadPixels(0, 0, picture.width(), picture.height(), pixel_format, pixel_type, canvas.origin);
    for (int y = 0; y < picture.height() / 2; ++y) {
        std::swap_ranges(canvas.row(y), canvas.row(y + 1), canvas.row(picture.height() - 1 - y));
    }
    for (Pixel& pixel : std::span(canvas.row(0), canvas.row(picture.height()))) {
        pixel = red_for_blue(pixel);
    }
    return picture;
}

void GlDevice::bind(const GlTexture& texture, unsigned unit) const {
    gl_->glActiveTexture(GL_TEXTURE0 + unit);
    gl_->glBindTexture(GL_TEXTURE_2D, texture.name_);
    gl_->glBindSampler(unit, 0);
}

const GlTexture& GlDevice::texture_of(const Bitmap& bitmap, Filter filter) {
    std::shared_ptr<GlTexture>& texture = bitmap.texture_;
    if (!texture || !texture->belongs_to(this) || texture->filter_ != filter) {
        texture = std::make_shared<GlTexture>(*this, bitmap.width(), bitmap.height(), filter);
        put(*texture, bitmap, bitmap.box());
    }
    return *texture;
}

void GlDevice::put(GlTexture& texture, const Bitmap& bitmap, const PixelBox& part) {
    if (part.empty()) {
        return;
    }
    bind(texture);
    gl_->glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl_->glPixelStorei(GL_UNPACK_ALIGNMENT, sizeof(Pixel));
    gl_->glPixelStorei(GL_UNPACK_ROW_LENGTH, bitmap.width());
    gl_->glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    gl_->glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
    gl_->glTexSubImage2D(GL_TEXTURE_2D, 0, part.left, part.top, part.width(), part.height(), pixel_format, pixel_type,
                         bitmap.row(part.top) + part.left);
    gl_->glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    if (texture.filter_ == Filter::mipmapped) {
        gl_->glGenerateMipmap(GL_TEXTURE_2D);
    }
}

void GlDevice::aim(const Program& program, const PixelBox& clip, const GlTexture* target) const {
    const GlFunctions& gl = *gl_;
    const PixelBox all = target != nullptr ? all_of(*target) : frame_;
    const PixelBox box = clip.within(all);
    // OpenGL counts a frame's rows from the bottom.
    const float down = target != nullptr ? 1 : -1;
    const std::array view{2 / static_cast<float>(all.right), 2 * down / static_cast<float>(all.bottom), -1.F, -down};
    gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target != nullptr ? copy_buffer_ : frame_buffer_);
    gl.glViewport(0, 0, all.right, all.bottom);
    gl.glScissor(box.left, target != nullptr ? box.top : all.bottom - box.bottom, std::max(box.width(), 0),
                 std::max(box.height(), 0));
    for (const GLenum feature : {GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE}) {
        gl.glDisable(feature);
    }
    gl.glEnable(GL_SCISSOR_TEST);
    gl.glEnable(GL_BLEND);
    gl.glBlendEquation(GL_FUNC_ADD);
    gl.glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl.glUseProgram(program.name);
    gl.glUniform4fv(program.view, 1, view.data());
}

void GlDevice::load_vertices(std::span<const Vertex> vertices) const {
    gl_->glBindVertexArray(mesh_layout_);
    gl_->glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    gl_->glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), vertices.data(), GL_STREAM_DRAW);
}

void GlDevice::draw_triangles(std::span<const std::uint32_t> indices, const GlTexture& texture) const {
    bind(texture);
    gl_->glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size_bytes()), indices.data(),
                      GL_STREAM_DRAW);
    gl_->glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices.size()), GL_UNSIGNED_INT, nullptr);
}

void GlDevice::copy(const GlTexture& from, const Box& part, GlTexture& to) {
    load_vertices(box_vertices({{0, 0}, to.size()}, {}, {part.min / from.size(), part.max / from.size()}));
    aim(meshes_, all_of(to), &to);
    gl_->glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, to.name_, 0);
    gl_->glDisable(GL_BLEND);
    draw_triangles(box_indices, from);
    gl_->glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    gl_->glBindFramebuffer(GL_DRAW_FRAMEBUFFER, frame_buffer_);
}

void GlDevice::draw(const PixelBox& clip, const GlTexture& texture, const Box& place, Colour tint, bool replace) {
    load_vertices(box_vertices(place, tint));
    aim(meshes_, clip);
    if (replace) {
        gl_->glDisable(GL_BLEND);
    }
    draw_triangles(box_indices, texture);
}

void GlDevice::draw(const PixelBox& clip, std::span<const Mesh> meshes) {
    aim(meshes_, clip);
    std::span<const Vertex> loaded;
    for (const Mesh& mesh : meshes) {
        if (mesh.vertices.data() != loaded.data() || mesh.vertices.size() > loaded.size()) {
            loaded = mesh.vertices;
            load_vertices(loaded);
        }
        draw_triangles(mesh.indices, texture_of(mesh.picture != nullptr ? *mesh.picture : white_, Filter::nearest));
    }
}

std::span<Mark> GlDevice::map_marks(std::size_t count) {
    const auto bytes = static_cast<GLsizeiptr>(count * sizeof(Mark));
    gl_->glBindBuffer(GL_ARRAY_BUFFER, instances_);
    gl_->glBufferData(GL_ARRAY_BUFFER, bytes, nullptr, GL_STREAM_DRAW); // the card may still be reading the last
    void* room = gl_->glMapBufferRange(GL_ARRAY_BUFFER, 0, bytes, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (room == nullptr) {
        throw Error("the graphics card has no room for " + std::to_string(count) + " figures");
    }
    mark_count_ = count;
    return {static_cast<Mark*>(room), count};
}

void GlDevice::draw_marks(const PixelBox& clip, std::span<const GlSheet> sheets, std::size_t on_ground) {
    const GlFunctions& gl = *gl_;
    gl.glBindBuffer(GL_ARRAY_BUFFER, instances_);
    if (gl.glUnmapBuffer(GL_ARRAY_BUFFER) == GL_FALSE) { // lost in a change of the display's mode
        return;
    }
    aim(marks_, clip);
    gl.glBindVertexArray(mark_layout_);
    const std::size_t lower = sheets.size() > sheets_a_call ? on_ground : 0;
    draw_layer(sheets, 0, lower);
    draw_layer(sheets, lower, mark_count_ - lower);
}

void GlDevice::draw_layer(std::span<const GlSheet> sheets, std::size_t first_mark, std::size_t count) {
    if (count == 0) {
        return;
    }
    const GlFunctions& gl = *gl_;
    gl.glVertexAttribIPointer(0, 4, GL_UNSIGNED_INT, sizeof(Mark), gl_offset(first_mark * sizeof(Mark)));
    for (std::size_t first = 0; first < sheets.size(); first += sheets_a_call) {
        std::array<GLint, sheets_a_call> sprites{};
        std::array<std::array<float, 4>, sheets_a_call> traits{};
        std::array<std::array<float, 4>, sheets_a_call> texels{};
        for (unsigned unit = 0; unit < sheets_a_call; ++unit) {
            const GlSheet& sheet = sheets[std::min(first + unit, sheets.size() - 1)]; // no unit is left unbound
            const auto frames = static_cast<float>(sheet.traits.frames);
            sprites[unit] = sheet.sprite;
            traits[unit] = {sheet.traits.shape.x, sheet.traits.shape.y, frames, sheet.traits.shadow};
            texels[unit] = {sheet.texture->size().x / frames, sheet.texture->size().y};
            bind(*sheet.texture, unit);
        }
        gl.glUniform1iv(sprites_uniform_, sheets_a_call, sprites.data());
        gl.glUniform4fv(traits_uniform_, sheets_a_call, traits[0].data());
        gl.glUniform4fv(texels_uniform_, sheets_a_call, texels[0].data());
        gl.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
    }
}

} // namespace throng::detail
