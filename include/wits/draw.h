// Debug drawing: a module describes its shapes to the game's own renderer.
#ifndef WITS_DRAW_H
#define WITS_DRAW_H

#include "base.h"

/// What a shape stands for. The renderer picks the colour, and should skip a role that it does not know.
typedef enum wits_draw_role {
    WITS_DRAW_FLOOR = 0,    ///< Ground that can be walked on.
    WITS_DRAW_WALL = 1,     ///< The edge of that ground.
    WITS_DRAW_PORTAL = 2,   ///< An edge between two polygons of a mesh.
    WITS_DRAW_ROUTE = 3,    ///< A leg of a patrol.
    WITS_DRAW_WAYPOINT = 4, ///< A point of a patrol.
    WITS_DRAW_CHASE_RADIUS = 5,
    WITS_DRAW_ATTACK_RADIUS = 6,
    WITS_DRAW_LINK = 7,       ///< An off-mesh link, once for each direction that it allows.
    WITS_DRAW_DEAR_FLOOR = 8, ///< Ground that costs more than plain ground.
    WITS_DRAW_CHEAP_FLOOR = 9,
    WITS_DRAW_PATH = 10,    ///< A segment of an agent's remaining path.
    WITS_DRAW_SIGHT = 11,   ///< What an agent can see: its edge as lines, and its ground as polygons.
    WITS_DRAW_HEARING = 12, ///< How far an agent hears a noise of loudness 1.
    WITS_DRAW_MEMORY = 13,  ///< Each last known position that an agent remembers, and a line to it.
    WITS_DRAW_WANDER_AREA = 14,
    WITS_DRAW_DAMAGE_ZONE = 15, ///< A swing's hitbox, while it is active.
    WITS_DRAW_CLOSED_ZONE = 16, ///< The same hitbox, while the swing does no harm.
    WITS_DRAW_STATE = 17,       ///< The name of an active state.
    WITS_DRAW_TARGET = 18,      ///< A line from an agent to its target.
    WITS_DRAW_PROJECTILE = 24,
    WITS_DRAW_COVER = 30, ///< The outline of a pit, glass or a low wall, at the height up to which it stops sight.
} wits_draw_role;

/// Any callback may be NULL.
typedef struct wits_draw {
    size_t size;
    void* context;
    void (*line)(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context);
    /// A filled convex polygon.
    void (*polygon)(const wits_vec3* corners, int count, wits_draw_role role, void* context);
    /// A horizontal circle. With a radius of 0 it marks a point.
    void (*circle)(wits_vec3 centre, float radius, wits_draw_role role, void* context);
    /// One line of UTF-8 at an agent's feet. `line` numbers one agent's lines, from 0.
    void (*label)(wits_vec3 position, const char* text, int line, wits_draw_role role, void* context);
    /// A link that is not straight, as the points of its arc. If this is NULL, a mesh gives `line` its two ends.
    void (*arc)(const wits_vec3* points, int count, wits_draw_role role, void* context);
} wits_draw;

WITS_API void wits_draw_fill(wits_draw* draw, size_t size);
#define wits_draw_init(draw) wits_draw_fill(draw, WITS_END_OF(wits_draw, arc))

#endif
