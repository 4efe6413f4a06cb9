// Drawings of a chart or a puzzle, as text for other programs to lay out.
#pragma once

#include "common/chart_info.h"
#include "common/solving.h"

#include <glib.h>
#include <stdio.h>

void write_chart_dot(FILE* out, const wits_chart* chart);
void write_chart_mermaid(FILE* out, const wits_chart* chart);

// puzzle.c
void write_puzzle_dot(FILE* out, const solved_puzzle* solved);
void write_puzzle_mermaid(FILE* out, const solved_puzzle* solved);
void write_puzzle_json(FILE* out, const solved_puzzle* solved);

/// Text within one of DOT's HTML labels, with `line_end` for each new line.
void print_dot_text(FILE* out, const char* text, const char* line_end);

void print_mermaid_text(FILE* out, const char* text);

// The drawings' labels: labels.c. Each returns lines of the chart's own text, not yet escaped. Free it.

/// A state's statements and activity.
char* describe_state(const wits_chart* chart, int state);

/// A rule's trigger, its probability if that is constant, and its statements.
char* describe_rule(const wits_chart* chart, int rule);

/// Each param with its value.
char* describe_params(const wits_chart* chart);
