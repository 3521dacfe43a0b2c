// Keep what the format holds for some sentences and annotations and the graph has no use for.
// The data is zlib-compressed JSON: a list of [id, extra, [[FE, spans, extra], ...]].
CREATE (:Extras {resource: $resource, data: $data})
