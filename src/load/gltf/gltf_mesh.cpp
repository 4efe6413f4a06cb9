// Turns a mesh's lists, strips and fans into triangles, morphed and skinned as the file leaves them.
#include "load/gltf/gltf_mesh.h"

namespace wits::gltf {
namespace {

const size_t most_morph_targets = 256;

void add_scaled(point& sum, point added, double weight) {
    for (size_t i = 0; i < 3; i++) {
        sum[i] += weight * added[i];
    }
}

} // namespace

mesh::mesh(document& opened, accessor_cache& accessors, int index) : file(opened), mesh_index(index) {
    for (size_t i = 0; i < item(file.meshes, index).primitives.size(); i++) {
        open_primitive(accessors, i);
    }
}

void mesh::open_primitive(accessor_cache& accessors, size_t number) {
    const tinygltf::Primitive& given = item(file.meshes, mesh_index).primitives[number];
    auto refuse = [&](wits_status status, const char* cause) {
        file.fail(status, "at /meshes/%d/primitives/%zu: %s", mesh_index, number, cause);
    };
    primitive part = {number, given.mode};
    auto attribute = [&](const std::map<std::string, int>& among, const std::string& name, int type) {
        const accessor* found = among.count(name) ? &accessors.get(among.at(name), type) : nullptr;
        if (found && part.positions && found->count() < part.positions->count()) {
            refuse(WITS_INVALID, "its attributes differ in 'count'");
        }
        return found;
    };
    if (given.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
        refuse(WITS_INVALID, "'mode' must be from 0 to 6");
    }
    if (given.mode < TINYGLTF_MODE_TRIANGLES || !given.attributes.count("POSITION")) {
        return;
    }
    part.positions = attribute(given.attributes, "POSITION", TINYGLTF_TYPE_VEC3);
    part.indexes = given.attributes.count(indices_attribute)
                       ? &accessors.get(given.attributes.at(indices_attribute), TINYGLTF_TYPE_SCALAR)
                       : nullptr;
    if (part.indexes && !part.indexes->is_unsigned()) {
        refuse(WITS_INVALID, "its indices must be unsigned integers");
    }
    for (const auto& target : given.targets) {
        part.targets.push_back(attribute(target, "POSITION", TINYGLTF_TYPE_VEC3));
    }
    for (const std::string set : {"0", "1"}) {
        const accessor* joints = attribute(given.attributes, "JOINTS_" + set, TINYGLTF_TYPE_VEC4);
        const accessor* weights = attribute(given.attributes, "WEIGHTS_" + set, TINYGLTF_TYPE_VEC4);
        if (joints && weights && joints->is_unsigned()) {
            part.influences.emplace_back(joints, weights);
        }
    }
    if (part.targets.size() > most_morph_targets) {
        refuse(WITS_TOO_LARGE, "it has over 256 morph targets");
    }
    size_t count = (part.indexes ? part.indexes : part.positions)->count();
    part.triangle_count = given.mode == TINYGLTF_MODE_TRIANGLES ? count / 3 : std::max<size_t>(count, 2) - 2;
    triangles += part.triangle_count;
    if (part.triangle_count > 0) {
        primitives.push_back(std::move(part));
    }
}

size_t mesh::vertex_at(const primitive& part, size_t triangle, size_t corner) const {
    size_t odd = triangle % 2;
    const size_t strip[] = {triangle, triangle + 1 + odd, triangle + 2 - odd}, fan[] = {triangle + 1, triangle + 2, 0};
    size_t at = part.mode == TINYGLTF_MODE_TRIANGLES        ? 3 * triangle + corner
                : part.mode == TINYGLTF_MODE_TRIANGLE_STRIP ? strip[corner]
                                                            : fan[corner];
    size_t vertex = part.indexes ? static_cast<size_t>(part.indexes->at<1>(at)[0]) : at;
    if (vertex >= part.positions->count()) {
        file.fail(WITS_INVALID, "at /meshes/%d/primitives/%zu: there is no vertex %zu; it has %zu", mesh_index,
                  part.number, vertex, part.positions->count());
    }
    return vertex;
}

point mesh::place(const primitive& part, size_t vertex, const pose& shown) {
    point local = part.positions->at<3>(vertex);
    for (size_t i = 0; i < part.targets.size() && i < shown.weights.size(); i++) {
        if (part.targets[i] && shown.weights[i] != 0) {
            add_scaled(local, part.targets[i]->at<3>(vertex), shown.weights[i]);
        }
    }
    point skinned = {};
    double total = 0;
    for (size_t set = 0; shown.joint && set < part.influences.size(); set++) {
        auto joints = part.influences[set].first->at<4>(vertex), weights = part.influences[set].second->at<4>(vertex);
        for (size_t i = 0; i < 4; i++) {
            if (weights[i] != 0) {
                add_scaled(skinned, shown.joint(static_cast<size_t>(joints[i])).apply(local), weights[i]);
                total += weights[i];
            }
        }
    }
    return total == 0 ? shown.world.apply(local) : point{skinned[0] / total, skinned[1] / total, skinned[2] / total};
}

void mesh::add_to_model(const pose& shown) const {
    bool is_mirror = shown.world.is_mirror();
    for (const primitive& part : primitives) {
        for (size_t triangle = 0; triangle < part.triangle_count; triangle++) {
            double corners[9];
            for (size_t corner = 0; corner < 3; corner++) {
                point placed = place(part, vertex_at(part, triangle, is_mirror ? (3 - corner) % 3 : corner), shown);
                std::copy(placed.begin(), placed.end(), corners + 3 * corner);
            }
            require(wits_model_add_triangle(file.model, corners, shown.role));
        }
    }
}

} // namespace wits::gltf
