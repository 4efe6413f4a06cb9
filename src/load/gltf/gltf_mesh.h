// A glTF mesh's triangles, as a node places and poses them.
#pragma once

#include "load/gltf/gltf_accessor.h"
#include "load/gltf/gltf_transform.h"

#include <functional>

namespace wits::gltf {

/// How a node shows a mesh.
struct pose {
    transform world;
    const std::vector<double>& weights; // Of the morph targets.
    std::function<transform(size_t)>
        joint; // For a skinned mesh: what a joint does to its vertices. `world` then does nothing.
    wits_node_role role;
};

/// Opens each accessor once, since many primitives may share one.
class accessor_cache {
  public:
    explicit accessor_cache(document& opened) : file(opened) {
    }

    const accessor& get(int index, int type) {
        return accessors.try_emplace({index, type}, file, index, type).first->second;
    }

  private:
    document& file;
    std::map<std::pair<int, int>, accessor> accessors;
};

class mesh {
  public:
    mesh(document& opened, accessor_cache& accessors, int index);

    size_t triangle_count() const {
        return triangles;
    }

    void add_to_model(const pose& shown) const;

  private:
    struct primitive {
        size_t number; // Within the mesh.
        int mode;
        size_t triangle_count = 0;
        const accessor *positions = nullptr, *indexes = nullptr;
        std::vector<const accessor*> targets = {};                                // NULL for one that moves no vertex.
        std::vector<std::pair<const accessor*, const accessor*>> influences = {}; // Joints, and their weights.
    };

    void open_primitive(accessor_cache& accessors, size_t number);
    size_t vertex_at(const primitive& part, size_t triangle, size_t corner) const;
    static point place(const primitive& part, size_t vertex, const pose& shown);

    document& file;
    int mesh_index;
    std::vector<primitive> primitives; // Those that have triangles.
    size_t triangles = 0;
};

} // namespace wits::gltf
