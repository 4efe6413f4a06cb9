// A glTF file as TinyGLTF has read it. This is C++: a failure fills the model's error and throws gltf::failure.
#pragma once

extern "C" {
#include "base/error.h"
#include "load/gltf/gltf.h"
}

#include <tiny_gltf.h>

namespace wits::gltf {

struct failure {};

struct document : tinygltf::Model {
    wits_model* model = nullptr;
    std::map<int, std::vector<unsigned char>> decompressed; // By buffer view.
    size_t decompressed_size = 0;
    size_t sparse_count = 0;

    [[noreturn]] WITS_PRINTF(3, 4) void fail(wits_status status, const char* format, ...) const;
};

/// For a call that has filled the error if it failed.
inline void require(wits_status status) {
    if (status) {
        throw failure();
    }
}

/// An item by an index that has been checked.
template <typename list> auto& item(list& items, int index) {
    return items[static_cast<size_t>(index)];
}

/// The attribute under which `open` puts a primitive's indices.
const char* const indices_attribute = "indices";

/// Reads a file and its buffers.
void open(document& file, const char* path);

} // namespace wits::gltf
