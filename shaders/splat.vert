// The ids of the quads, far to near.
uniform usampler2DArray u_order;
uniform usampler2DArray u_places;
uniform usampler2DArray u_looks;
// All three textures are 2 ^ u_width_bits wide.
uniform uint u_width_bits;
uniform uint u_first_quad;
uniform uint u_quads_per_instance;
uniform vec2 u_pixel_size;

// Alpha is the opacity times exp2(-dot(v_offset, v_offset)).
out COLORP vec2 v_offset;
flat out COLORP vec4 v_color;

ivec3 texel_of(uint index) {
    return ivec3(index & ((1u << u_width_bits) - 1u), index >> u_width_bits, 0);
}

void main() {
    uint rank = u_first_quad + uint(gl_InstanceID) * u_quads_per_instance + uint(gl_VertexID >> 2);
    ivec3 texel = texel_of(texelFetch(u_order, texel_of(rank), 0).r);
    Quad quad = unpack_quad(texelFetch(u_places, texel, 0), texelFetch(u_looks, texel, 0).rg);

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
    vec2 offset = corner.x * quad.major + corner.y * quad.minor * vec2(-quad.major.y, quad.major.x);
    gl_Position = vec4(quad.center.xy + offset * u_pixel_size, quad.center.z, 1.0);
    v_offset = corner * quad.reach;
    v_color = vec4(quad.color, EDGE_ALPHA * exp2(quad.reach * quad.reach));
}
