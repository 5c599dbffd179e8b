// A splat as it lies on the screen: what splat_project.frag writes and splat.vert reads.

// A quad ends where alpha falls to this.
const float EDGE_ALPHA = 1.0 / 255.0;
// Colours reach above 1, which shows wherever alpha is low.
const float MAX_COLOR = 4.0;
const vec3 COLOR_STEPS = vec3(2047.0, 2047.0, 1023.0);

struct Quad {
    // In normalised device coordinates.
    vec3 center;
    // From the centre to the middle of a short side, in pixels.
    vec2 major;
    // The other half-axis, as a fraction of that one.
    float minor;
    // The square root of log2(opacity / EDGE_ALPHA).
    float reach;
    vec3 color;
};

void pack_quad(Quad quad, out uvec4 place, out uvec2 look) {
    uvec3 color = uvec3(clamp(quad.color / MAX_COLOR, 0.0, 1.0) * COLOR_STEPS + 0.5);
    place = uvec4(floatBitsToUint(quad.center), packHalf2x16(quad.major));
    look = uvec2(packHalf2x16(vec2(quad.minor, quad.reach)), color.r | color.g << 11 | color.b << 22);
}

Quad unpack_quad(uvec4 place, uvec2 look) {
    vec2 minor_reach = unpackHalf2x16(look.x);
    vec3 color = vec3(uvec3(look.y, look.y >> 11, look.y >> 22) & 2047u) * (MAX_COLOR / COLOR_STEPS);
    return Quad(uintBitsToFloat(place.xyz), unpackHalf2x16(place.w), minor_reach.x, minor_reach.y, color);
}
