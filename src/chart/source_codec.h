// A chart's description as bytes. A compiled chart keeps its own, with its options, and so a save can carry the chart
// that it was made with, and be moved from there to an edited one.
#pragma once

#include "base/serialize/serializer.h"
#include "chart/definition.h"

/// Writes a builder's parts.
void wits_write_chart_builder(wits_serializer* stream, const wits_chart_builder* builder);

/// NULL after a fault. It has the serializer's allocator, and does not point into the bytes.
wits_chart_builder* wits_read_chart_builder(wits_serializer* stream);

/// Gives a chart that has just been compiled its `encoded_source` and `fingerprint`. False if there is no memory.
bool wits_chart_encode_source(wits_chart* chart, const wits_chart_builder* builder, const wits_chart_options* options);

/// Compiles a chart's `encoded_source` again. NULL after a fault, which is noted in `serializer`.
wits_chart* wits_chart_from_encoded_source(wits_serializer* stream, const void* bytes, size_t size);
