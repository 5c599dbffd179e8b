// The ids of the splats, far to near.
uniform usampler2DArray u_order;
uniform usampler2DArray u_splats;
uniform usampler2DArray u_depths;
uniform uint u_first_quad;
uniform uint u_quads_per_instance;
uniform vec2 u_half_size;

// Alpha is the opacity times exp2(-dot(v_offset, v_offset)).
out COLORP vec2 v_offset;
flat out COLORP vec4 v_color;

// A quad ends this far above FAINTEST_ALPHA. An 8-bit target keeps next to nothing of what lies beyond.
const float TRIMMED_OCTAVES = 1.5;

void main() {
    uint rank = u_first_quad + uint(gl_InstanceID) * u_quads_per_instance + uint(gl_VertexID >> 2);
    uint id = fetch_record(u_order, rank).r;
    Splat splat = unpack_splat(fetch_record(u_splats, id));
    float depth = uintBitsToFloat(fetch_record(u_depths, id).r);

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
    vec2 offset = corner * sqrt(max(splat.octaves - TRIMMED_OCTAVES, 0.0));
    vec2 major = splat.along / dot(splat.along, splat.along);
    vec2 pixel = splat.center + offset.x * major + offset.y / splat.narrowness * vec2(-major.y, major.x);
    gl_Position = vec4(pixel / u_half_size, depth, 1.0);
    v_offset = offset;
    v_color = vec4(splat.color, FAINTEST_ALPHA * exp2(splat.octaves));
}
