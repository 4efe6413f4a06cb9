// Reads numbers from buffers: strided, quantised, sparse, or compressed by meshopt.
#include "load/gltf/gltf_accessor.h"

#include <meshoptimizer.h>

#include <algorithm>

namespace wits::gltf {
namespace {

const size_t most_sparse_elements = size_t{3} * WITS_MAX_BAKE_TRIANGLES;

struct byte_range {
    const unsigned char* bytes;
    size_t size;
};

byte_range range_of(const document& file, int view, int buffer, size_t offset, size_t size) {
    const std::vector<unsigned char>& bytes = item(file.buffers, buffer).data;
    if (offset + size > bytes.size()) {
        file.fail(WITS_INVALID, "at /bufferViews/%d: it runs past the end of /buffers/%d", view, buffer);
    }
    return {bytes.data() + offset, size};
}

// Meshoptimizer asserts that the sizes suit the mode and the filter.
bool decode(std::vector<unsigned char>& into, size_t count, size_t stride, byte_range from, const std::string& mode,
            const std::string& filter) {
    if (stride == 2 || stride == 4) {
        if (mode == "INDICES") {
            return meshopt_decodeIndexSequence(into.data(), count, stride, from.bytes, from.size) == 0;
        }
        if (mode == "TRIANGLES" && count % 3 == 0) {
            return meshopt_decodeIndexBuffer(into.data(), count, stride, from.bytes, from.size) == 0;
        }
    }
    if (mode != "ATTRIBUTES" || stride == 0 || stride > 256 || stride % 4 != 0 ||
        meshopt_decodeVertexBuffer(into.data(), count, stride, from.bytes, from.size) != 0) {
        return false;
    }
    void (*unfilter)(void*, size_t, size_t) = filter == "EXPONENTIAL"                 ? meshopt_decodeFilterExp
                                              : filter == "QUATERNION" && stride == 8 ? meshopt_decodeFilterQuat
                                              : filter == "OCTAHEDRAL" && stride <= 8 ? meshopt_decodeFilterOct
                                                                                      : nullptr;
    if (unfilter) {
        unfilter(into.data(), count, stride);
    }
    return unfilter || filter.empty() || filter == "NONE";
}

byte_range decompress(document& file, int view, const tinygltf::Value& meshopt) {
    auto whole = [&](const char* key) { return static_cast<size_t>(meshopt.Get(key).GetNumberAsInt()); };
    auto [entry, is_new] = file.decompressed.try_emplace(view);
    std::vector<unsigned char>& bytes = entry->second;
    if (is_new) {
        file.decompressed_size += whole("count") * whole("byteStride");
        if (file.decompressed_size > WITS_MAX_GLTF_BYTES) {
            file.fail(WITS_TOO_LARGE, "its buffers decompress to over %d MiB", WITS_MAX_GLTF_BYTES >> 20);
        }
        byte_range from =
            range_of(file, view, meshopt.Get("buffer").GetNumberAsInt(), whole("byteOffset"), whole("byteLength"));
        bytes.resize(whole("count") * whole("byteStride"));
        if (!decode(bytes, whole("count"), whole("byteStride"), from, meshopt.Get("mode").Get<std::string>(),
                    meshopt.Get("filter").Get<std::string>())) {
            file.fail(WITS_INVALID, "at /bufferViews/%d: its EXT_meshopt_compression is damaged", view);
        }
    }
    return {bytes.data(), bytes.size()};
}

byte_range bytes_of_view(document& file, int index) {
    const tinygltf::BufferView& view = item(file.bufferViews, index);
    auto meshopt = view.extensions.find("EXT_meshopt_compression");
    return meshopt != view.extensions.end() ? decompress(file, index, meshopt->second)
                                            : range_of(file, index, view.buffer, view.byteOffset, view.byteLength);
}

template <typename number> double load(const unsigned char* bytes, bool is_normalized) {
    number value;
    memcpy(&value, bytes, sizeof value);
    return is_normalized ? std::max(static_cast<double>(value) / std::numeric_limits<number>::max(), -1.0) : value;
}

double component_at(const unsigned char* bytes, int type, bool is_normalized) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return load<int8_t>(bytes, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return load<uint8_t>(bytes, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return load<int16_t>(bytes, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return load<uint16_t>(bytes, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return load<uint32_t>(bytes, is_normalized);
    default: return load<float>(bytes, false);
    }
}

bool is_unsigned_type(int type) {
    return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE || type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
           type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

size_t size_of_component(int type) {
    return static_cast<size_t>(tinygltf::GetComponentSizeInBytes(static_cast<uint32_t>(type)));
}

} // namespace

accessor::accessor(document& file, int index, int type) {
    const tinygltf::Accessor& given = item(file.accessors, index);
    component_type = given.componentType;
    is_normalized = given.normalized;
    size = given.count;
    components = static_cast<size_t>(tinygltf::GetNumComponentsInType(static_cast<uint32_t>(type)));
    component_size = size_of_component(component_type);
    if (given.type != type) {
        file.fail(WITS_INVALID, "at /accessors/%d: its use needs a 'type' of %zu components", index, components);
    }
    if (component_type == TINYGLTF_COMPONENT_TYPE_INT || component_type > TINYGLTF_COMPONENT_TYPE_FLOAT) {
        file.fail(WITS_INVALID, "at /accessors/%d: %d is not a 'componentType'", index, component_type);
    }
    if (given.bufferView >= 0) {
        dense = find(file, index, given.bufferView, given.byteOffset, size, components * component_size);
    }
    if (given.sparse.isSparse) {
        read_sparse(file, index);
    }
}

accessor::elements accessor::find(document& file, int index, int view, size_t offset, size_t count,
                                  size_t element_size) {
    byte_range range = bytes_of_view(file, view);
    size_t stride = item(file.bufferViews, view).byteStride;
    if (stride > 0 && stride < element_size) {
        file.fail(WITS_INVALID, "at /accessors/%d: an element is longer than the stride of /bufferViews/%d", index,
                  view);
    }
    stride = stride > 0 ? stride : element_size;
    if (offset + (count > 0 ? (count - 1) * stride + element_size : 0) > range.size) {
        file.fail(WITS_INVALID, "at /accessors/%d: it runs past the end of /bufferViews/%d", index, view);
    }
    return {range.bytes + offset, stride};
}

void accessor::read_sparse(document& file, int index) {
    const auto& given = item(file.accessors, index).sparse;
    auto count = static_cast<size_t>(given.count);
    int type = given.indices.componentType;
    file.sparse_count += count;
    if (file.sparse_count > most_sparse_elements) {
        file.fail(WITS_TOO_LARGE, "its sparse accessors have over %zu elements", most_sparse_elements);
    }
    if (!is_unsigned_type(type)) {
        file.fail(WITS_INVALID, "at /accessors/%d/sparse/indices: they must be unsigned integers", index);
    }
    elements indexes = find(file, index, given.indices.bufferView, static_cast<size_t>(given.indices.byteOffset), count,
                            size_of_component(type));
    sparse = find(file, index, given.values.bufferView, static_cast<size_t>(given.values.byteOffset), count,
                  components * component_size);
    for (size_t i = 0; i < count; i++) {
        auto next = static_cast<uint32_t>(component_at(indexes.bytes + i * indexes.stride, type, false));
        if (next >= size || (i > 0 && next <= replaced.back())) {
            file.fail(WITS_INVALID, "at /accessors/%d/sparse/indices: they must rise, and stay under %zu", index, size);
        }
        replaced.push_back(next);
    }
}

bool accessor::is_unsigned() const {
    return is_unsigned_type(component_type) && !is_normalized;
}

void accessor::read(size_t index, double* values) const {
    auto found = std::lower_bound(replaced.begin(), replaced.end(), index);
    bool is_replaced = found != replaced.end() && *found == index;
    const elements& from = is_replaced ? sparse : dense;
    size_t offset = from.stride * (is_replaced ? static_cast<size_t>(found - replaced.begin()) : index);
    for (size_t i = 0; from.bytes && i < components; i++) {
        values[i] = component_at(from.bytes + offset + i * component_size, component_type, is_normalized);
    }
}

} // namespace wits::gltf
