// Warns of shadowed built-in names, and of agents that start off the mesh.
#include "commands/run/run_warnings.h"

#include "common/chart_info.h"
#include "common/command.h"

#include <stdio.h>

static void warn_of_shadowing(const wits_chart* chart, wits_name_kind kind, const char* kind_name) {
    for (int number = 0; number < wits_chart_count(chart, kind); number++) {
        wits_declaration_info declared = declaration_info(chart, kind, number);
        wits_source at = declared.source;
        if (declared.hides_built_in) {
            fprintf(stderr,
                    "%s:%d:%d: warning: this %s hides the '%s' of 'uses: agent', so the world will not provide it\n",
                    at.file, at.line, at.column, kind_name, wits_chart_name(chart, kind, number));
        }
    }
}

void warn_of_likely_mistakes(wits_scene* scene) {
    wits_world* world = wits_scene_world(scene);
    report_level_warnings(wits_scene_level(scene));
    for (int kind = 0; kind < wits_world_kind_count(world); kind++) {
        report_chart_warnings(wits_world_kind_chart(world, kind));
        warn_of_shadowing(wits_world_kind_chart(world, kind), WITS_INPUT, "input");
        warn_of_shadowing(wits_world_kind_chart(world, kind), WITS_EVENT, "event");
        warn_of_shadowing(wits_world_kind_chart(world, kind), WITS_ACTION, "action");
    }
    for (int i = 0, told = 0; i < wits_world_index_count(world) && told < 5; i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        wits_vec3 at = wits_crowd_position(wits_world_crowd(world), agent);
        if (wits_crowd_move_state(wits_world_crowd(world), agent) == WITS_MOVE_OFF_MESH) {
            fprintf(stderr, "wits: warning: agent %d (%s) has no floor with room for it near [%g, %g]\n", i,
                    wits_world_kind_name(world, wits_world_kind_of(world, agent)), (double)at.x, (double)at.z);
            told++;
        }
    }
}
