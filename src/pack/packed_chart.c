// A chart's entry is its builder, as chart/source_codec.h writes it.
#include "pack/pack.h"

#include "base/options.h"
#include "chart/source_codec.h"

void wits_write_packed_chart(wits_serializer* stream, const wits_chart_builder* builder) {
    wits_write_chart_builder(stream, builder);
}

wits_chart_builder* wits_pack_chart_builder(const wits_pack* pack, const char* name, const wits_allocator* allocator,
                                            wits_error* error) {
    wits_block_reader reader;
    wits_serializer* stream = wits_pack_read_entry(&reader, pack, WITS_ENTRY_CHART, name, allocator, error);
    wits_chart_builder* builder = wits_read_chart_builder(stream);
    if (wits_block_reader_close(&reader)) {
        wits_chart_builder_destroy(builder);
        return NULL;
    }
    return builder;
}

wits_chart* wits_pack_chart(const wits_pack* pack, const char* name, const wits_chart_options* options,
                            wits_error* error) {
    wits_chart_options given = {0};
    if (wits_options_take(&given, sizeof given, options, "wits_chart_options", error)) {
        return NULL;
    }
    wits_chart_builder* builder = wits_pack_chart_builder(pack, name, given.allocator, error);
    wits_chart* chart = builder ? wits_chart_compile(builder, options, error) : NULL;
    wits_chart_builder_destroy(builder);
    return chart;
}
