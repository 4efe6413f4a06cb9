// Navmesh baking: levels from triangles, with slopes, stairs and stacked floors.
//
//     wits_triangles triangles = {.vertices = points, .vertex_count = 8, .indexes = indexes, .index_count = 36};
//     wits_level* level = wits_bake_level(&triangles, NULL, NULL, &error);
//     const wits_mesh* mesh = wits_level_mesh(level, 0.4f, &error); // bakes for this radius
#ifndef WITS_BAKE_H
#define WITS_BAKE_H

#include "level.h"

#define WITS_MAX_BAKE_TRIANGLES 4000000

/// These two limit nothing: a bake has no voxels.
#define WITS_MAX_BAKE_COLUMNS 8000000
#define WITS_MAX_BAKE_LAYERS 8000

/// Floors, walls and ceilings alike. y is up, and a floor's corners run anticlockwise from above.
typedef struct wits_triangles {
    const void* vertices; ///< Each starts with three floats: x, y and z.
    size_t vertex_size;   ///< Bytes from one vertex to the next. 0 means sizeof(wits_vec3).
    int vertex_count;
    const void* indexes; ///< Three for each triangle, from 0. If it is NULL, each three vertices are a triangle.
    size_t index_size;   ///< 2 for uint16_t, or 4 for uint32_t. 0 means 4.
    int index_count;
} wits_triangles;

typedef enum wits_up_axis {
    WITS_UP_UNSAID = 0, ///< y, with a warning if the level looks as if z were up.
    WITS_UP_Y = 1,
    WITS_UP_Z = 2, ///< The level is rotated, so that a vertex at x, y, z moves to x, z, -y.
} wits_up_axis;

typedef struct wits_bake_options {
    size_t size;
    float height;          ///< The headroom that an agent needs. Default 2.
    float climb;           ///< The highest step that an agent can climb. Default 0.9.
    float slope;           ///< The steepest walkable slope, in radians. Default 45 degrees.
    float cell_size;       ///< It has no effect, since a bake is exact.
    float cell_height;     ///< Nor has this.
    wits_up_axis up;       ///< The triangles' up axis. Default WITS_UP_UNSAID.
    wits_workers* workers; ///< Threads to bake tiles on. They must outlive the level. Default NULL.
    /// Called now and then while a new radius is baked, on the thread that asked for it. Return false to cancel, and
    /// that call fails with WITS_CANCELLED. It must not use the level.
    bool (*progress)(int tiles_done, int tile_count, void* context);
    void* context;
    /// The bounds of the whole world, with y up, for a level that gets regions later. With them, it may start with no
    /// floor, or no triangles. Only x and z limit anything. By default they are those of the triangles.
    wits_vec3 low, high;
} wits_bake_options;

WITS_API void wits_bake_options_fill(wits_bake_options* options, size_t size);
#define wits_bake_options_init(options) wits_bake_options_fill(options, WITS_END_OF(wits_bake_options, high))

/// Copies the triangles, as region 0. Each mesh of the level is baked when it is first asked for, and one that would be
/// empty is refused with the reason. Either options may be NULL. Only the allocator and the patch size of `level` are
/// used.
WITS_API wits_level* wits_bake_level(const wits_triangles* triangles, const wits_bake_options* bake,
                                     const wits_level_options* level, wits_error* error);

/// Adds a region's triangles to a baked level, or replaces them. NULL removes them. The game chooses the numbers, and
/// regions may overlap. Only the tiles near triangles that differ are baked again, for every mesh, and a path index of
/// a mesh that changes is dropped. Like any change of a level it is all or nothing, and may be part of a batch. If the
/// triangles give warnings, those replace the level's.
WITS_API wits_status wits_level_set_region(wits_level* level, int region, const wits_triangles* triangles,
                                           wits_error* error);

#endif
