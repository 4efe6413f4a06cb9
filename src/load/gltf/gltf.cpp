// Walks the nodes of a glTF file's default scene, and adds each instance of each mesh to the model.
#include "load/gltf/gltf_mesh.h"

#include <algorithm>

namespace wits::gltf {
namespace {

struct node {
    int parent = -1;
    bool is_reached = false; // From a root, which a node in a cycle is not.
    bool is_shown = false;
    transform world;
    wits_node_role role = {};
};

struct walk {
    document& file;
    accessor_cache accessors;
    std::vector<node> nodes;
    std::vector<int> order = {}; // Parents come before their children.
    std::map<int, mesh> meshes = {};
};

template <size_t size>
std::array<double, size> given_or(const std::vector<double>& given, std::array<double, size> values) {
    std::copy(given.begin(), given.end(), values.begin());
    return values;
}

transform local_transform(const tinygltf::Node& given) {
    return !given.matrix.empty()
               ? transform::from_matrix(given.matrix.data())
               : transform::from_parts(given_or<3>(given.translation, {}), given_or<4>(given.rotation, {0, 0, 0, 1}),
                                       given_or<3>(given.scale, {1, 1, 1}));
}

void find_parents(walk& self) {
    for (int parent = 0; parent < static_cast<int>(self.nodes.size()); parent++) {
        for (int child : item(self.file.nodes, parent).children) {
            int& known = item(self.nodes, child).parent;
            if (known >= 0) {
                self.file.fail(WITS_INVALID, "/nodes/%d is a child of both /nodes/%d and /nodes/%d", child, known,
                               parent);
            }
            known = parent;
        }
    }
}

// Depth first, without recursion, since a chain of nodes may be long.
void place_nodes(walk& self) {
    std::vector<int> waiting;
    for (int i = static_cast<int>(self.nodes.size()) - 1; i >= 0; i--) {
        if (item(self.nodes, i).parent < 0) {
            waiting.push_back(i);
        }
    }
    while (!waiting.empty()) {
        int index = self.order.emplace_back(waiting.back());
        const tinygltf::Node& given = item(self.file.nodes, index);
        node& next = item(self.nodes, index);
        next.is_reached = true;
        next.world =
            next.parent < 0 ? local_transform(given) : item(self.nodes, next.parent).world * local_transform(given);
        waiting.pop_back();
        waiting.insert(waiting.end(), given.children.rbegin(), given.children.rend());
    }
    auto lost = std::find_if(self.nodes.begin(), self.nodes.end(), [](const node& each) { return !each.is_reached; });
    if (lost != self.nodes.end()) {
        int looped = lost->parent;
        for (size_t i = 0; i < self.nodes.size(); i++) {
            looped = item(self.nodes, looped).parent;
        }
        self.file.fail(WITS_INVALID, "its nodes form a cycle: /nodes/%d is its own ancestor", looped);
    }
}

// With no default scene it is the first, and with no scene at all it is every node.
void show_scene(walk& self) {
    const document& file = self.file;
    for (int root : file.scenes.empty() ? self.order : item(file.scenes, std::max(file.defaultScene, 0)).nodes) {
        item(self.nodes, root).is_shown = true;
    }
    for (int index : self.order) {
        node& next = item(self.nodes, index);
        if (next.parent >= 0) {
            next.is_shown |= item(self.nodes, next.parent).is_shown;
            next.role = item(self.nodes, next.parent).role;
        }
        const tinygltf::Node& given = item(file.nodes, index);
        const std::string& name =
            given.name.empty() && given.mesh >= 0 ? item(file.meshes, given.mesh).name : given.name;
        require(next.is_shown ? wits_model_name_node(file.model, name.c_str(), name.size(), &next.role) : WITS_OK);
    }
}

// EXT_mesh_gpu_instancing: where a node shows its mesh, within the node's own space. Without it, that is once.
struct instances {
    const accessor *translations = nullptr, *rotations = nullptr, *scales = nullptr;
    size_t count = 1;

    transform at(size_t i) const {
        return transform::from_parts(translations ? translations->at<3>(i) : point{},
                                     rotations ? rotations->at<4>(i) : std::array<double, 4>{0, 0, 0, 1},
                                     scales ? scales->at<3>(i) : point{1, 1, 1});
    }
};

instances instances_of(walk& self, int index) {
    const tinygltf::ExtensionMap& extensions = item(self.file.nodes, index).extensions;
    auto extension = extensions.find("EXT_mesh_gpu_instancing");
    instances found;
    bool is_counted = false;
    auto attribute = [&](const char* name, int type) -> const accessor* {
        if (extension == extensions.end() || !extension->second.Get("attributes").Has(name)) {
            return nullptr;
        }
        const accessor& values =
            self.accessors.get(extension->second.Get("attributes").Get(name).GetNumberAsInt(), type);
        if (is_counted && values.count() != found.count) {
            self.file.fail(WITS_INVALID, "at /nodes/%d: the attributes of its instances differ in 'count'", index);
        }
        found.count = values.count();
        is_counted = true;
        return &values;
    };
    found.translations = attribute("TRANSLATION", TINYGLTF_TYPE_VEC3);
    found.rotations = attribute("ROTATION", TINYGLTF_TYPE_VEC4);
    found.scales = attribute("SCALE", TINYGLTF_TYPE_VEC3);
    return found;
}

std::function<transform(size_t)> joints_of(walk& self, int index) {
    const tinygltf::Skin& skin = item(self.file.skins, index);
    const accessor* binds =
        skin.inverseBindMatrices < 0 ? nullptr : &self.accessors.get(skin.inverseBindMatrices, TINYGLTF_TYPE_MAT4);
    return [&self, &skin, binds, index](size_t joint) {
        if (joint >= skin.joints.size() || (binds && joint >= binds->count())) {
            self.file.fail(WITS_INVALID, "at /skins/%d: a vertex needs joint %zu, which it lacks", index, joint);
        }
        const transform& world = item(self.nodes, skin.joints[joint]).world;
        return binds ? world * transform::from_matrix(binds->at<16>(joint).data()) : world;
    };
}

const mesh* mesh_of(walk& self, int index) {
    int number = item(self.file.nodes, index).mesh;
    if (number < 0 || !item(self.nodes, index).is_shown || !wits_is_node_wanted(item(self.nodes, index).role)) {
        return nullptr;
    }
    const mesh& found = self.meshes.try_emplace(number, self.file, self.accessors, number).first->second;
    return found.triangle_count() > 0 ? &found : nullptr;
}

// A small file can ask for billions, so they are counted before any is made.
void check_triangle_count(walk& self) {
    double total = 0, most = 0;
    int largest = 0;
    for (int index : self.order) {
        if (const mesh* shown = mesh_of(self, index)) {
            double count =
                static_cast<double>(shown->triangle_count()) * static_cast<double>(instances_of(self, index).count);
            total += count;
            largest = count > most ? index : largest;
            most = std::max(most, count);
        }
    }
    if (total > WITS_MAX_BAKE_TRIANGLES) {
        self.file.fail(
            WITS_TOO_LARGE,
            "it has %.0f triangles with every instance, and at most %d can be baked; /nodes/%d ('%.40s') has "
            "%.0f of them",
            total, WITS_MAX_BAKE_TRIANGLES, largest, item(self.file.nodes, largest).name.c_str(), most);
    }
}

void add_node(walk& self, int index, const mesh& shown) {
    const tinygltf::Node& given = item(self.file.nodes, index);
    const node& placed = item(self.nodes, index);
    pose posed = {{},
                  given.weights.empty() ? item(self.file.meshes, given.mesh).weights : given.weights,
                  given.skin < 0 ? nullptr : joints_of(self, given.skin),
                  placed.role};
    instances copies = instances_of(self, index);
    for (size_t i = 0; i < copies.count; i++) {
        posed.world = placed.world * copies.at(i);
        shown.add_to_model(posed);
    }
}

void read(wits_model* model, const char* path) {
    document file;
    file.model = model;
    open(file, path);
    walk self = {file, accessor_cache(file), std::vector<node>(file.nodes.size())};
    find_parents(self);
    place_nodes(self);
    show_scene(self);
    check_triangle_count(self);
    for (int index : self.order) {
        if (const mesh* shown = mesh_of(self, index)) {
            add_node(self, index, *shown);
        }
    }
}

} // namespace
} // namespace wits::gltf

wits_status wits_read_gltf(wits_model* model, const char* path) {
    try {
        wits::gltf::read(model, path);
        return WITS_OK;
    } catch (wits::gltf::failure) {
        return model->error->status;
    } catch (const std::bad_alloc&) {
        return wits_fail_memory(model->error);
    }
}
