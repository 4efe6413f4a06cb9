/* The 5 by 2 sliding puzzle, with one step for each move so that SPIN stores no states in between. */
#define WIDTH 5
#define CELLS 10
#define SLIDE(can, by) d_step { (can) -> tile[gap] = tile[gap + (by)]; gap = gap + (by); tile[gap] = 0 }

byte tile[CELLS];
byte gap;

active proctype play() {
    d_step {
        for (gap : 0 .. CELLS - 1) {
            tile[gap] = gap
        }
        gap = 0
    }
    do
    :: SLIDE(gap % WIDTH > 0, -1)
    :: SLIDE(gap % WIDTH < WIDTH - 1, 1)
    :: SLIDE(gap >= WIDTH, -WIDTH)
    :: SLIDE(gap < CELLS - WIDTH, WIDTH)
    od
}
