// Levels from grids: each boundary between floor and wall is traced into an outline.
#include "nav/level/level.h"

#include "base/error.h"

#include <string.h>

enum {
    GRID_FLOOR = 1,
    GRID_TRACED = 2,           // The cell's low-z side is already in an outline.
    GRID_COVERED = 4,          // A wall with a cover.
    GRID_LEAST_CELL_STEPS = 64 // With fewer lattice steps to a cell, a radius would be too coarse to mean much.
};

typedef struct cell_grid {
    wits_level_options options;
    wits_allocator allocator;
    int width, depth;
    uint8_t* cells; // With a border of wall, one cell thick.
    float step;
    wits_covers covers;
    int* walls_by_column; // The last covered wall that started in each column, plus 1.
    bool is_out_of_memory;
} cell_grid;

/// Cells of one row that have one cover.
typedef struct cover_run {
    wits_cover cover;
    int first;
} cover_run;

static uint8_t* grid_cell(const cell_grid* grid, int column, int row) {
    return &grid->cells[(row + 1) * (grid->width + 2) + column + 1];
}

static wits_lattice_point grid_corner(const cell_grid* grid, int column, int row) {
    double x = (double)grid->options.origin.x + (double)grid->options.cell_size * column;
    double z = (double)grid->options.origin.z + (double)grid->options.cell_size * row;
    return wits_to_lattice(wits_round_point(x, z), grid->step);
}

static wits_status choose_grid_step(cell_grid* grid, wits_error* error) {
    wits_vec3 low = grid->options.origin;
    float cell = grid->options.cell_size;
    if (!(cell >= 1e-6f && cell <= 1e6f)) {
        return wits_fail(error, WITS_INVALID, "cell_size must be from 1e-6 to 1e6, not %g", (double)cell);
    }
    if (!wits_is_finite(low)) {
        return wits_fail(error, WITS_INVALID, "the origin of a grid must be finite");
    }
    float farthest = wits_maxf(wits_maxf(-low.x, low.x + cell * (float)grid->width),
                               wits_maxf(-low.z, low.z + cell * (float)grid->depth));
    grid->step = wits_lattice_step_for(farthest);
    if (cell < grid->step * GRID_LEAST_CELL_STEPS) {
        return wits_fail(error, WITS_TOO_LARGE, "floats are too coarse at %g for cells of %g; move the origin nearer 0",
                         (double)farthest, (double)cell);
    }
    return WITS_OK;
}

// Allocates a grid that is all wall.
static wits_status open_grid(cell_grid* grid, int width, int depth, const wits_level_options* options,
                             wits_error* error) {
    *grid = (cell_grid){.width = width, .depth = depth};
    wits_status status = wits_level_options_take(&grid->options, options, error);
    if (status) {
        return status;
    }
    if (width < 1 || depth < 1) {
        return wits_fail(error, WITS_INVALID, "a grid needs at least one cell, and this one is %d by %d", width, depth);
    }
    if (width > WITS_MAX_GRID_SIDE || depth > WITS_MAX_GRID_SIDE) {
        return wits_fail(error, WITS_TOO_LARGE, "a grid may be at most %d by %d, and this one is %d by %d",
                         WITS_MAX_GRID_SIDE, WITS_MAX_GRID_SIDE, width, depth);
    }
    status = choose_grid_step(grid, error);
    if (status) {
        return status;
    }
    grid->allocator = wits_allocator_or_default(grid->options.allocator);
    grid->cells = WITS_NEW(&grid->allocator, uint8_t, (width + 2) * (depth + 2));
    return grid->cells ? WITS_OK : wits_fail_memory(error);
}

// The cell that lies ahead and to the left of someone at a corner who heads along `heading`.
static uint8_t* cell_ahead_left(const cell_grid* grid, wits_lattice_point corner, wits_lattice_point heading) {
    return grid_cell(grid, corner.x - (heading.x < 0 || heading.z > 0), corner.z - (heading.x < 0 || heading.z < 0));
}

// Follows a wall with the floor on the left. Turning left first keeps two floors that touch at a corner apart.
static bool trace_outline(const cell_grid* grid, int open, wits_lattice_point start, wits_outlines* outlines) {
    wits_lattice_point corner = start;
    wits_lattice_point heading = {1, 0};
    do {
        if (heading.x > 0) {
            *grid_cell(grid, corner.x, corner.z) |= GRID_TRACED;
        }
        corner = (wits_lattice_point){corner.x + heading.x, corner.z + heading.z};
        wits_lattice_point right = {heading.z, -heading.x};
        if (!(*cell_ahead_left(grid, corner, heading) & open)) {
            heading = (wits_lattice_point){-right.x, -right.z};
        } else if (*cell_ahead_left(grid, corner, right) & open) {
            heading = right;
        } else {
            continue;
        }
        if (!WITS_PUSH(&grid->allocator, outlines->points, grid_corner(grid, corner.x, corner.z))) {
            return false;
        }
    } while (!wits_lattice_equal(corner, start) || heading.x <= 0);
    return WITS_PUSH(&grid->allocator, outlines->ends, outlines->points.count);
}

// `open` has the bits of the cells that count as floor.
static bool trace_grid(const cell_grid* grid, int open, wits_outlines* outlines) {
    for (int row = 0; row < grid->depth; row++) {
        for (int column = 0; column < grid->width; column++) {
            uint8_t* cell = grid_cell(grid, column, row);
            if ((*cell & open) && !(*cell & GRID_TRACED) && !(*grid_cell(grid, column, row - 1) & open) &&
                !trace_outline(grid, open, (wits_lattice_point){column, row}, outlines)) {
                return false;
            }
            *cell &= (uint8_t)~GRID_TRACED;
        }
    }
    return true;
}

static bool are_same_covers(wits_cover a, wits_cover b) {
    return a.sight == b.sight && a.shots == b.shots;
}

// A run lengthens the rectangle of the row before, if that is just as wide.
static bool add_covered_run(cell_grid* grid, cover_run run, int end, int row) {
    wits_lattice_point corners[] = {grid_corner(grid, run.first, row), grid_corner(grid, run.first, row + 1),
                                    grid_corner(grid, end, row + 1), grid_corner(grid, end, row)};
    if (!grid->walls_by_column && !(grid->walls_by_column = WITS_NEW(&grid->allocator, int, grid->width))) {
        return false;
    }
    int* number = &grid->walls_by_column[run.first];
    wits_covered_wall* before = *number ? &grid->covers.walls.items[*number - 1] : NULL;
    if (before && are_same_covers(before->cover, run.cover) &&
        wits_lattice_equal(before->outlines.points.items[2], corners[3])) {
        before->outlines.points.items[1] = corners[1];
        before->outlines.points.items[2] = corners[2];
        return true;
    }
    wits_outlines* outlines = wits_covers_add(&grid->covers, &grid->allocator, run.cover);
    if (!outlines || !WITS_RESERVE(&grid->allocator, outlines->points, 4) ||
        !WITS_PUSH(&grid->allocator, outlines->ends, 4)) {
        return false;
    }
    memcpy(outlines->points.items, corners, sizeof corners);
    outlines->points.count = 4;
    *number = grid->covers.walls.count;
    return true;
}

// Call it for each cell in order, and then for the one past the row's end. `cover` may be NULL.
static void set_grid_cell(cell_grid* grid, cover_run* run, int column, int row, bool is_floor,
                          const wits_cover* cover) {
    wits_cover own = cover ? *cover : WITS_OPAQUE;
    *grid_cell(grid, column, row) = is_floor ? GRID_FLOOR : wits_is_opaque(own) ? 0 : GRID_COVERED;
    if (column == 0 || !are_same_covers(own, run->cover)) {
        grid->is_out_of_memory |=
            column > 0 && !wits_is_opaque(run->cover) && !add_covered_run(grid, *run, column, row);
        *run = (cover_run){own, column};
    }
}

// Releases the grid.
static wits_level* level_of_grid(cell_grid* grid, wits_error* error) {
    wits_status status = WITS_OK;
    for (int i = 0; !status && i < grid->covers.walls.count; i++) {
        status = wits_check_cover(grid->covers.walls.items[i].cover, error);
    }
    wits_level* level = status ? NULL : wits_level_begin(&grid->options, grid->step, error);
    if (level) {
        level->box = (wits_lattice_box){grid_corner(grid, 0, 0), grid_corner(grid, grid->width, grid->depth)};
        level->cell_size = grid->options.cell_size;
        level->height = grid->options.origin.y;
        WITS_SWAP(level->covers, grid->covers);
        bool has_covers = level->covers.walls.count > 0 || wits_has_wall_covers(&grid->options);
        bool has_room = !grid->is_out_of_memory && trace_grid(grid, GRID_FLOOR, &level->outlines) &&
                        (!has_covers || trace_grid(grid, GRID_FLOOR | GRID_COVERED, &level->covers.opaque));
        level = wits_level_finish(level, has_room, &grid->options, error);
    }
    wits_covers_release(&grid->covers, &grid->allocator);
    wits_release(&grid->allocator, grid->walls_by_column);
    wits_release(&grid->allocator, grid->cells);
    return level;
}

static bool is_nonzero_tile(const unsigned char* tile, size_t size) {
    unsigned bits = 0;
    for (size_t i = 0; i < size; i++) {
        bits |= tile[i];
    }
    return bits;
}

wits_level* wits_level_from_tiles(const void* tiles, size_t tile_size, int width, int depth,
                                  const wits_level_options* options, wits_error* error) {
    if (!tiles || !tile_size) {
        wits_fail(error, WITS_INVALID, "a level needs tiles, each of at least one byte");
        return NULL;
    }
    cell_grid grid;
    if (open_grid(&grid, width, depth, options, error)) {
        return NULL;
    }
    const unsigned char* tile = tiles;
    for (int row = 0; row < depth; row++) {
        cover_run run = {0};
        for (int column = 0; column < width; column++, tile += tile_size) {
            bool is_wall = grid.options.is_wall ? grid.options.is_wall(tile, grid.options.context)
                                                : is_nonzero_tile(tile, tile_size);
            set_grid_cell(&grid, &run, column, row, !is_wall,
                          is_wall && grid.options.cover_of ? grid.options.cover_of(tile, grid.options.context) : NULL);
        }
        set_grid_cell(&grid, &run, width, row, false, NULL);
    }
    return level_of_grid(&grid, error);
}

static wits_status refuse_cell(const char* cell, wits_source source, wits_error* error) {
    const char* kinds = "floor is one of . G S, and a wall is one of # @ O T W";
    if ((unsigned char)*cell < ' ') {
        return wits_fail_at(error, WITS_INVALID, source, "unknown cell, the control character %d; %s", *cell, kinds);
    }
    int length = 1;
    while (length < 4 && ((unsigned char)cell[length] & 0xC0) == 0x80) {
        length++;
    }
    return wits_fail_at(error, WITS_INVALID, source, "unknown cell '%.*s'; %s", length, cell, kinds);
}

enum {
    ASCII_COUNT = 128
};

/// What a legend adds to the characters of rows.
typedef struct cell_legend {
    const wits_cover* covers[ASCII_COUNT];
    char known[2 * ASCII_COUNT];
} cell_legend;

static wits_status read_cell_legend(const wits_level_options* options, cell_legend* legend, wits_error* error) {
    *legend = (cell_legend){.known = ".GS#@OTW"};
    for (int i = 0; i < options->legend_count; i++) {
        const char* name = options->legend[i].name;
        if (name[0] < ' ' || name[0] > '~' || name[1]) {
            return wits_fail(error, WITS_INVALID, "a grid's legend names single ASCII characters, not '%s'", name);
        }
        if (!strchr(legend->known, name[0])) {
            legend->known[strlen(legend->known)] = name[0];
        }
        legend->covers[(int)name[0]] = &options->legend[i].cover;
    }
    return WITS_OK;
}

static wits_status check_grid_rows(const char* const* rows, int row_count, const char* known, wits_error* error) {
    size_t width = 0;
    for (int row = 0; row < row_count; row++) {
        const char* text = rows[row] ? rows[row] : "";
        size_t length = strspn(text, known);
        wits_source source = {.line = row + 1, .column = (int)length + 1};
        width = row == 0 ? length : width;
        if (length > WITS_MAX_GRID_SIDE || row == WITS_MAX_GRID_SIDE) {
            source.column = row == WITS_MAX_GRID_SIDE ? 1 : WITS_MAX_GRID_SIDE + 1;
            return wits_fail_at(error, WITS_TOO_LARGE, source, "a grid may be at most %d by %d", WITS_MAX_GRID_SIDE,
                                WITS_MAX_GRID_SIDE);
        }
        if (text[length]) {
            return refuse_cell(text + length, source, error);
        }
        if (length == 0) {
            return wits_fail_at(error, WITS_INVALID, source, "this row is empty");
        }
        if (length != width) {
            source.column = wits_mini((int)length, (int)width) + 1;
            return wits_fail_at(error, WITS_INVALID, source, "this row has %d cells, and the first has %d", (int)length,
                                (int)width);
        }
    }
    return WITS_OK;
}

wits_level* wits_level_from_rows(const char* const* rows, int row_count, const wits_level_options* options,
                                 wits_error* error) {
    if (!rows || row_count < 1) {
        wits_fail(error, WITS_INVALID, "a level needs at least one row");
        return NULL;
    }
    cell_grid grid;
    wits_level_options given;
    cell_legend legend;
    if (wits_level_options_take(&given, options, error) || read_cell_legend(&given, &legend, error) ||
        check_grid_rows(rows, row_count, legend.known, error) ||
        open_grid(&grid, (int)strlen(rows[0]), row_count, options, error)) {
        return NULL;
    }
    for (int row = 0; row < grid.depth; row++) {
        cover_run run = {0};
        for (int column = 0; column <= grid.width; column++) {
            char cell = rows[row][column];
            const wits_cover* cover = legend.covers[(int)cell];
            set_grid_cell(&grid, &run, column, row, !cover && (cell == '.' || cell == 'G' || cell == 'S'), cover);
        }
    }
    return level_of_grid(&grid, error);
}
