// An accessor: a glTF file's typed view of its buffers.
#pragma once

#include "load/gltf/gltf_document.h"

#include <array>

namespace wits::gltf {

class accessor {
  public:
    /// Checks that every element is within its buffer. `type` is one of TINYGLTF_TYPE_.
    accessor(document& file, int index, int type);

    size_t count() const {
        return size;
    }

    bool is_unsigned() const;

    /// An element's components, of which its type has `width`. `index` is less than the count.
    template <size_t width> std::array<double, width> at(size_t index) const {
        std::array<double, width> values = {};
        read(index, values.data());
        return values;
    }

  private:
    struct elements {
        const unsigned char* bytes = nullptr;
        size_t stride = 0;
    };

    void read(size_t index, double* values) const;
    void read_sparse(document& file, int index);
    static elements find(document& file, int index, int view, size_t offset, size_t count, size_t element_size);

    int component_type;
    bool is_normalized;
    size_t size, components, component_size;
    elements dense;                 // With no bytes, they are zeros.
    elements sparse;                // What stands in place of some of them,
    std::vector<uint32_t> replaced; // and of which, in rising order.
};

} // namespace wits::gltf
