// Encodes a chart's source, which is its builder and options, as bytes. A compiled chart keeps those bytes, so a save
// can carry the chart that it was made with and be reloaded from there into an edited chart.
#pragma once

#include "base/serialize/serializer.h"
#include "chart/definition.h"

/// Writes a builder's parts.
void wits_write_chart_builder(wits_serializer* stream, const wits_chart_builder* builder);

/// NULL after an error. The builder uses the serializer's allocator, and does not point into the bytes.
wits_chart_builder* wits_read_chart_builder(wits_serializer* stream);

/// Fills in the `encoded_source` and `fingerprint` of a newly compiled chart. False if there is no memory.
bool wits_chart_encode_source(wits_chart* chart, const wits_chart_builder* builder, const wits_chart_options* options);

/// Compiles a chart's `encoded_source` again. NULL after an error, which is noted in `stream`.
wits_chart* wits_chart_from_encoded_source(wits_serializer* stream, const void* bytes, size_t size);
