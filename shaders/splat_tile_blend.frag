// Walks a tile's list front to back. Each splat is fetched once for the block's eight pixels.

uniform usampler2DArray u_splats;
uniform vec2 u_half_size;
#if HIDDEN_BY_SOLIDS
// At the pixels' corners.
uniform highp sampler2DArray u_solid_depth;
#endif

// The RGBA8 pixels of the block's left column and of its right, from the bottom up.
layout(location = 0) out uvec4 o_left;
layout(location = 1) out uvec4 o_right;

// Four pixels.
struct Column {
    COLORP vec4 red;
    COLORP vec4 green;
    COLORP vec4 blue;
    // The share of light that still gets through.
    COLORP vec4 clear;
};

void blend(inout Column column, COLORP vec4 u, COLORP vec4 v, COLORP vec4 octaves, COLORP vec3 color) {
    COLORP vec4 above_faintest = octaves - u * u - v * v;
    COLORP vec4 alpha = min(FAINTEST_ALPHA * exp2(above_faintest), MAX_ALPHA);
    COLORP vec4 weight = mix(column.clear * alpha, vec4(0.0), lessThan(above_faintest, vec4(0.0)));
    column.red += weight * color.r;
    column.green += weight * color.g;
    column.blue += weight * color.b;
    column.clear -= weight;
}

uvec4 to_bytes(vec4 fractions) {
    return uvec4(ivec4(min(fractions, 1.0) * 255.0 + 0.5));
}

uvec4 pack_column(Column column) {
    return to_bytes(column.red) | to_bytes(column.green) << 8 | to_bytes(column.blue) << 16 | to_bytes(1.0 - column.clear) << 24;
}

#if HIDDEN_BY_SOLIDS
// The farther of the two ends of a pixel's lower edge.
float edge_depth(ivec2 pixel) {
    ivec2 last = textureSize(u_solid_depth, 0).xy - 1;
    float left = texelFetch(u_solid_depth, ivec3(min(pixel, last), 0), 0).r;
    return max(left, texelFetch(u_solid_depth, ivec3(min(pixel + ivec2(1, 0), last), 0), 0).r);
}

// A pixel that a solid covers only in part gets what lies beyond it. The next pass's depth test sorts its samples.
vec4 column_depths(ivec2 pixel) {
    vec4 lower = vec4(
        edge_depth(pixel), edge_depth(pixel + ivec2(0, 1)),
        edge_depth(pixel + ivec2(0, 2)), edge_depth(pixel + ivec2(0, 3)));
    return max(lower, vec4(lower.yzw, edge_depth(pixel + ivec2(0, 4)))) * 2.0 - 1.0;
}
#endif

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * BLOCK_SIZE;
    vec2 position = vec2(corner) + 0.5 - u_half_size;
    uint tile = tile_of(corner);
    uint end = fetch_record(u_lists, tile + 1u).r;
#if HIDDEN_BY_SOLIDS
    vec4 left_depths = column_depths(corner), right_depths = column_depths(corner + ivec2(1, 0));
#endif

    Column left = Column(vec4(0.0), vec4(0.0), vec4(0.0), vec4(1.0));
    Column right = left;
    for (uint entry = fetch_record(u_lists, tile).r; entry < end; entry++) {
        uint id = fetch_record(u_lists, entry).r;
        Splat splat = unpack_splat(fetch_record(u_splats, id));
        vec2 across = splat.narrowness * vec2(-splat.along.y, splat.along.x);
        vec2 offset = position - splat.center;
        COLORP vec4 u = dot(offset, splat.along) + vec4(0.0, 1.0, 2.0, 3.0) * splat.along.y;
        COLORP vec4 v = dot(offset, across) + vec4(0.0, 1.0, 2.0, 3.0) * across.y;
        COLORP vec4 left_octaves = vec4(splat.octaves), right_octaves = left_octaves;
#if HIDDEN_BY_SOLIDS
        vec4 depth = vec4(uintBitsToFloat(fetch_record(u_depths, id).r));
        left_octaves = mix(left_octaves, vec4(-1.0), greaterThanEqual(depth, left_depths));
        right_octaves = mix(right_octaves, vec4(-1.0), greaterThanEqual(depth, right_depths));
#endif
        blend(left, u, v, left_octaves, splat.color);
        blend(right, u + splat.along.x, v + across.x, right_octaves, splat.color);
    }
    o_left = pack_column(left);
    o_right = pack_column(right);
}
