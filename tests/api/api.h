// A program that uses every public call, as a game would. It must build and pass, unedited, with every later release.
// A new call gets new lines. It writes its files in the current folder.
#pragma once

#include <wits/wits.h>

#include <math.h>
#include <string.h>

/// Ends the program unless the condition holds.
#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define EXPECT_OK(call) EXPECT((call) == WITS_OK)
#define EXPECT_TEXT(text, wanted) EXPECT(is_text(text, wanted))
#define EXPECT_NEAR(value, wanted) EXPECT(fabs((double)(value) - (wanted)) < 0.05)

#define TICK (WITS_SECOND / 30)

void expect(bool holds, const char* condition, const char* file, int line);
bool is_text(const char* text, const char* wanted);

/// Returns the name.
const char* write_text(const char* name, const char* text);

/// A point on the ground.
wits_vec3 at(float x, float z);

/// An open floor from 0, 0 to 20, 10.
wits_level* make_hall(void);

/// It adds one to `shapes` for each thing drawn.
wits_draw counting_draw(int* shapes);

void use_base(void);
void use_charts(void);
void use_instances(void);
void use_checks(void);
void use_puzzles(void);
void use_spawning(void);
void use_levels(void);
void use_crowds(void);
void use_jumps(void);
void use_senses(void);
void use_teams(void);
void use_worlds(void);
void use_weapons(void);
void use_saves(void);
void use_user_data(void);
void use_patches(void);
void use_files(void);
void use_own_files(void);
void use_packs(void);
void use_explaining(void);
void use_packing(void);
void use_streaming(void);
