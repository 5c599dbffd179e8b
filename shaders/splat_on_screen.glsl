// A splat as it lies on the screen, in one texel: what splat_project.frag writes, and both ways of blending read.

// Fainter than this, a splat is skipped.
const float FAINTEST_ALPHA = 1.0 / 255.0;
const float MAX_ALPHA = 0.99;
// Colours reach above 1, which shows wherever alpha is low.
const vec3 COLOR_STEP = 4.0 / vec3(2047.0, 2047.0, 1023.0);
const float OCTAVES_STEP = 8.0 / 4095.0;
// Moves the shortest `along` into a half float's normal range.
const float ALONG_UNIT = 1.0 / 256.0;

// Pixels to a step of a packed centre, whose 20 bits reach 8 screens each way.
uniform float u_center_step;
// Data textures are 2 ^ u_width_bits wide.
uniform uint u_width_bits;

// At an offset d, alpha is FAINTEST_ALPHA * 2 ^ (octaves - u * u - v * v), where u = dot(d, along) and v is
// `narrowness` times the dot product of d with `along` turned a quarter.
struct Splat {
    // In pixels from the middle of the screen.
    vec2 center;
    vec2 along;
    // From 1 to 65535.
    float narrowness;
    float octaves;
    vec3 color;
};

uvec4 pack_splat(Splat splat) {
    uvec2 center = uvec2(ivec2(round(splat.center / u_center_step))) << 12;
    uint narrowness = (floatBitsToUint(splat.narrowness) - floatBitsToUint(1.0) + (1u << 14)) >> 15;
    uvec3 color = uvec3(clamp(splat.color, 0.0, 4.0) / COLOR_STEP + 0.5);
    return uvec4(
        center.x | uint(splat.octaves / OCTAVES_STEP + 0.5),
        center.y | min(narrowness, 4095u),
        packHalf2x16(splat.along / ALONG_UNIT),
        color.r | color.g << 11 | color.b << 22);
}

Splat unpack_splat(uvec4 texel) {
    return Splat(
        vec2(ivec2(texel.xy) >> 12) * u_center_step,
        unpackHalf2x16(texel.z) * ALONG_UNIT,
        uintBitsToFloat(((texel.y & 4095u) << 15) + floatBitsToUint(1.0)),
        float(int(texel.x & 4095u)) * OCTAVES_STEP,
        vec3(ivec3(uvec3(texel.w, texel.w >> 11, texel.w >> 22) & 2047u)) * COLOR_STEP);
}

ivec2 texel_of(uint index) {
    return ivec2(index & ((1u << u_width_bits) - 1u), index >> u_width_bits);
}

uvec4 fetch_record(usampler2DArray records, uint index) {
    return texelFetch(records, ivec3(texel_of(index), 0), 0);
}
