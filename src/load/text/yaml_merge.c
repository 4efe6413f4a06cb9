// Expands YAML merge keys.
#include "load/text/yaml_merge.h"

#include "base/error.h"
#include "base/text/names.h"

#include <string.h>

const char wits_yaml_merge_key[] = "<<";

typedef struct yaml_merger {
    const wits_allocator* allocator;
    wits_names keys;
    wits_value* items; // By the number of their key.
} yaml_merger;

static bool put_value(yaml_merger* self, const wits_value* value, bool overrides) {
    int earlier = wits_names_find(&self->keys, value->key, strlen(value->key));
    int number = earlier < 0 ? wits_names_add(&self->keys, self->allocator, value->key, strlen(value->key)) : earlier;
    if (number >= 0 && (earlier < 0 || overrides)) {
        self->items[number] = *value;
    }
    return number >= 0;
}

static bool put_merged_values(yaml_merger* self, const wits_value* maps, int count) {
    bool has_room = true;
    for (const wits_value* map = maps; map < maps + count; map++) {
        for (int i = 0; has_room && i < map->count; i++) {
            has_room = put_value(self, &map->items[i], false);
        }
    }
    return has_room;
}

wits_status wits_yaml_merge(wits_value_tree* tree, wits_value* map, wits_error* error) {
    const wits_value* merge = wits_value_find(map, wits_yaml_merge_key);
    if (!merge || merge->key != wits_yaml_merge_key) {
        return WITS_OK;
    }
    const wits_value* others = merge->kind == WITS_VALUE_LIST ? merge->items : merge;
    int other_count = merge->kind == WITS_VALUE_LIST ? merge->count : 1;
    size_t most = (size_t)map->count;
    for (int i = 0; i < other_count; i++) {
        if (others[i].kind != WITS_VALUE_MAP) {
            return wits_value_fail(&others[i], error, "'<<' takes a map or a list of maps, as in '<<: *guard'");
        }
        most += (size_t)others[i].count;
    }
    yaml_merger self = {&tree->allocator, .items = wits_value_tree_allocate(tree, most * sizeof(wits_value))};
    bool has_room = self.items != NULL;
    for (const wits_value* own = map->items; has_room && own < map->items + map->count; own++) {
        has_room = own == merge ? put_merged_values(&self, others, other_count) : put_value(&self, own, true);
    }
    map->items = self.items;
    map->count = self.keys.list.count;
    wits_names_release(&self.keys, self.allocator);
    return has_room ? WITS_OK : wits_fail_memory(error);
}
