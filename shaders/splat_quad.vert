// The ids of the splats, far to near.
uniform usampler2DArray u_order;
uniform usampler2DArray u_splats;
uniform usampler2DArray u_depths;
uniform uint u_first_quad;
uniform uint u_quads_per_instance;
uniform vec2 u_half_size;

// The premultiplied colour is v_color times exp2(-dot(v_offset, v_offset)).
out COLORP vec2 v_offset;
flat out COLORP vec4 v_color;

// A quad ends this far above FAINTEST_ALPHA. An 8-bit target keeps next to nothing of what lies beyond.
const float TRIMMED_OCTAVES = 1.5;

// In square pixels. A smaller quad becomes one triangle: half the primitives to bin, for a tenth more fragments.
const float SMALL_AREA = 600.0;

void main() {
    uint rank = u_first_quad + uint(gl_InstanceID) * u_quads_per_instance + uint(gl_VertexID >> 2);
    uint id = fetch_record(u_order, rank).r;
    Splat splat = unpack_splat(fetch_record(u_splats, id));
    float depth = uintBitsToFloat(fetch_record(u_depths, id).r);

    // In square pixels, of the square within one octave. Trimming a splat of a pixel or so would save nothing.
    float core_area = 4.0 / (splat.narrowness * dot(splat.along, splat.along));
    float reach = sqrt(max(splat.octaves - TRIMMED_OCTAVES * clamp(core_area / 8.0 - 0.25, 0.0, 1.0), 0.0));
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
    // Its last two corners coincide, so that the quad's second half has no area.
    vec2 triangle_corner = 0.92 * (corner.y > 0.0 ? vec2(0.0, 2.0) : vec2(corner.x * sqrt(3.0), -1.0));
    bool is_small = reach * reach * core_area < SMALL_AREA;
    vec2 offset = reach * (is_small ? triangle_corner : corner);
    vec2 major = splat.along / dot(splat.along, splat.along);
    vec2 pixel = splat.center + offset.x * major + offset.y / splat.narrowness * vec2(-major.y, major.x);
    gl_Position = vec4(pixel / u_half_size, depth, 1.0);
    v_offset = offset;
    v_color = vec4(splat.color, 1.0) * FAINTEST_ALPHA * exp2(splat.octaves);
}
