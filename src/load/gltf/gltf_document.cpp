// Opens a .gltf or a .glb, and hands TinyGLTF its JSON and its buffers through the game's files.
#include "load/gltf/gltf_document.h"

#include <jansson.h>

extern "C" {
#include "load/files.h"
#include "load/gltf/gltf_schema.h"
#include "load/text/json_file.h"
}

#include <memory>
#include <string_view>
#include <strings.h>

namespace wits::gltf {

void document::fail(wits_status status, const char* format, ...) const {
    va_list arguments;
    va_start(arguments, format);
    wits_fail_with(model->error, status, wits_source{}, format, arguments);
    va_end(arguments);
    throw failure();
}

namespace {

// A block from the model's allocator.
struct releaser {
    const wits_allocator* allocator;
    void operator()(void* block) const {
        wits_release(allocator, block);
    }
};
using owned_text = std::unique_ptr<char, releaser>;

struct source {
    document& file;
    const char* path;
    owned_text bytes;
    std::string_view text = {}, binary_chunk = {};
    std::unique_ptr<json_t, void (*)(json_t*)> json = {nullptr, json_decref};
    size_t buffer_bytes = 0;
};

// The URIs that stand for buffers with no file. No relative URI starts with a colon.
const char* const chunk_uri = ":chunk";
const char* const unused_uri = ":unused";

std::string_view read_whole(const document& file, const char* path, owned_text& owner) {
    wits_buffer buffer = {file.model->allocator, {}, false};
    wits_status status =
        wits_files_read(file.model->options->files, path, WITS_MAX_GLTF_BYTES, &buffer, file.model->error);
    owner.reset(reinterpret_cast<char*>(buffer.bytes.items));
    require(status);
    return {owner.get(), static_cast<size_t>(buffer.bytes.count)};
}

size_t word_at(std::string_view bytes, size_t offset) {
    uint32_t word = 0;
    memcpy(&word, &bytes[offset], sizeof word);
    return word;
}

// After a header of 12 bytes, each chunk is its length, its type and its bytes.
void read_chunks(source& self) {
    std::string_view bytes = read_whole(self.file, self.path, self.bytes);
    if (bytes.size() < 12 || bytes.substr(0, 4) != "glTF") {
        self.file.fail(WITS_INVALID, "this is not a .glb, which starts with 'glTF' and a header");
    }
    if (word_at(bytes, 4) != 2) {
        self.file.fail(WITS_INVALID, "this is glTF %zu; export it as glTF 2.0", word_at(bytes, 4));
    }
    if (word_at(bytes, 8) > bytes.size()) {
        self.file.fail(WITS_INVALID, "it is cut short: it has %zu of its %zu bytes", bytes.size(), word_at(bytes, 8));
    }
    bytes = bytes.substr(0, word_at(bytes, 8));
    for (size_t at = 12; at + 8 <= bytes.size(); at += 8 + word_at(bytes, at)) {
        if (word_at(bytes, at) > bytes.size() - at - 8) {
            self.file.fail(WITS_INVALID, "it is cut short: the chunk at byte %zu runs past its end", at);
        }
        std::string_view type = bytes.substr(at + 4, 4), chunk = bytes.substr(at + 8, word_at(bytes, at));
        if (type == "JSON" && at == 12) {
            self.text = chunk.substr(0, chunk.find_last_not_of('\0') + 1); // Some pad it with zeros.
        } else if (type == std::string_view("BIN\0", 4) && !self.binary_chunk.data()) {
            self.binary_chunk = chunk;
        }
    }
    if (self.text.empty()) {
        self.file.fail(WITS_INVALID, "its first chunk is not JSON");
    }
}

void read_json(source& self) {
    wits_model* model = self.file.model;
    char magic[5] = "";
    wits_files_peek(model->options->files, self.path, magic, 4);
    wits_text_file text;
    const char* dot = strrchr(self.path, '.');
    if (strcmp(magic, "glTF") == 0 || (magic[0] != '{' && dot && strcasecmp(dot, ".glb") == 0)) {
        read_chunks(self);
        text = {self.path, const_cast<char*>(self.text.data()), self.text.size()};
    } else {
        require(wits_text_file_read(&text, model->options->files, self.path, &model->allocator, model->error));
        self.bytes.reset(text.text);
    }
    self.json.reset(wits_json_parse(&text, JSON_DECODE_INT_AS_REAL, "export fewer nodes", model->error));
    require(self.json ? wits_gltf_keep_geometry(self.json.get(), model->error) : WITS_INVALID);
}

// TinyGLTF decodes a URI as if it were a web form, in which a '+' is a space. Some exporters leave a '%' as it is.
std::string escaped(const char* uri) {
    std::string result;
    for (; *uri; uri++) {
        bool is_bare = *uri == '%' && !(isxdigit(uri[1] & 0xFF) && isxdigit(uri[2] & 0xFF));
        result += is_bare ? "%25" : *uri == '+' ? "%2B" : std::string(1, *uri);
    }
    return result;
}

void set(json_t* object, const char* key, json_t* value) {
    if (json_object_set_new(object, key, value)) {
        throw std::bad_alloc();
    }
}

// Gives each buffer a URI for read_buffer. One that has no bytes is only the shape of what meshopt compressed.
void name_buffers(const source& self) {
    const json_t* buffers = json_object_get(self.json.get(), "buffers");
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        json_t* buffer = json_array_get(buffers, i);
        const char* uri = json_string_value(json_object_get(buffer, "uri"));
        const json_t* meshopt = json_object_get(json_object_get(buffer, "extensions"), "EXT_meshopt_compression");
        if (json_is_true(json_object_get(meshopt, "fallback")) || (!uri && i > 0) ||
            json_integer_value(json_object_get(buffer, "byteLength")) == 0) {
            set(buffer, "uri", json_string(unused_uri));
            set(buffer, "byteLength", json_integer(1));
        } else if (!uri || !tinygltf::IsDataURI(uri)) {
            set(buffer, "uri", json_string(uri ? escaped(uri).c_str() : chunk_uri));
        }
    }
}

// TinyGLTF refuses indices that have no buffer view, as sparse ones may, but lets an attribute have none.
void make_indices_attributes(const source& self) {
    const json_t* meshes = json_object_get(self.json.get(), "meshes");
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t* primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t k = 0; k < json_array_size(primitives); k++) {
            json_t* primitive = json_array_get(primitives, k);
            if (json_t* indices = json_object_get(primitive, "indices")) {
                set(json_object_get(primitive, "attributes"), indices_attribute, json_incref(indices));
                json_object_del(primitive, "indices");
            }
        }
    }
}

std::string_view read_external(const source& self, const std::string& name, owned_text& owner) {
    wits_model* model = self.file.model;
    if (name.rfind("data:", 0) == 0 || name.find("://") != std::string::npos) {
        self.file.fail(WITS_INVALID,
                       "at /buffers/%zu/uri: '%.40s' is neither a file's path nor base64 of "
                       "application/octet-stream",
                       self.file.buffers.size(), name.c_str());
    }
    owned_text path(wits_path_beside(&model->allocator, self.path, name.c_str()), {&model->allocator});
    if (!path) {
        throw std::bad_alloc();
    }
    try {
        return read_whole(self.file, path.get(), owner);
    } catch (failure) {
        wits_error cause = *model->error;
        self.file.fail(cause.status, "its buffer %s: %s", path.get(), cause.message);
    }
}

// TinyGLTF asks for the buffers in order, and wants just their stated lengths, though a file may be longer.
bool read_buffer(std::vector<unsigned char>* buffer, std::string*, const std::string& name, void* context) {
    source& self = *static_cast<source*>(context);
    size_t index = self.file.buffers.size();
    const json_t* entry = json_array_get(json_object_get(self.json.get(), "buffers"), index);
    auto length = static_cast<size_t>(json_integer_value(json_object_get(entry, "byteLength")));
    owned_text owner(nullptr, self.bytes.get_deleter());
    std::string_view bytes = name == unused_uri  ? " "
                             : name == chunk_uri ? self.binary_chunk
                                                 : read_external(self, name, owner);
    if (bytes.size() < length) {
        self.file.fail(WITS_INVALID, "%s%s is cut short: it has %zu of its %zu bytes",
                       owner ? "its buffer " : "its binary chunk", owner ? name.c_str() : "", bytes.size(), length);
    }
    self.buffer_bytes += bytes.size();
    if (self.buffer_bytes > WITS_MAX_GLTF_BYTES) {
        self.file.fail(WITS_TOO_LARGE, "its buffers are over %d MiB", WITS_MAX_GLTF_BYTES >> 20);
    }
    buffer->assign(bytes.begin(), bytes.begin() + length);
    return true;
}

} // namespace

void open(document& file, const char* path) {
    source self = {file, path, owned_text(nullptr, {&file.model->allocator})};
    read_json(self);
    name_buffers(self);
    make_indices_attributes(self);
    std::unique_ptr<char, void (*)(void*)> text(json_dumps(self.json.get(), JSON_COMPACT), free);
    if (!text) {
        throw std::bad_alloc();
    }
    tinygltf::TinyGLTF reader;
    reader.SetFsCallbacks({[](const std::string&, void*) { return true; },
                           [](const std::string& name, void*) { return name; }, read_buffer, nullptr, &self});
    std::string cause, warnings;
    if (reader.LoadASCIIFromString(&file, &cause, &warnings, text.get(), static_cast<unsigned>(strlen(text.get())),
                                   "")) {
        return;
    }
    if (file.buffers.size() < json_array_size(json_object_get(self.json.get(), "buffers"))) {
        file.fail(WITS_INVALID, "at /buffers/%zu: its 'uri' does not hold 'byteLength' bytes", file.buffers.size());
    }
    file.fail(WITS_INVALID, "this is not valid glTF: %s", cause.substr(0, cause.find('\n')).c_str());
}

} // namespace wits::gltf
