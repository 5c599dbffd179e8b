// Lays the blended blocks over the picture.

uniform usampler2DArray u_left;
uniform usampler2DArray u_right;

out COLORP vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec3 block = ivec3(pixel.x >> 1, pixel.y >> 2, 0);
    uvec4 column = (pixel.x & 1) == 0 ? texelFetch(u_left, block, 0) : texelFetch(u_right, block, 0);
    uvec2 pair = (pixel.y & 2) == 0 ? column.xy : column.zw;
    uint bytes = (pixel.y & 1) == 0 ? pair.x : pair.y;
    o_color = vec4(ivec4(uvec4(bytes, bytes >> 8, bytes >> 16, bytes >> 24) & 255u)) / 255.0;
#if HIDDEN_BY_SOLIDS
    // The depth of the tile's nearest splat, so that a solid in front of them all keeps its smooth edge.
    uint start = fetch_record(u_lists, tile_of(pixel)).r;
    gl_FragDepth = bytes == 0u ? 1.0 : 0.5 + 0.5 * uintBitsToFloat(fetch_record(u_depths, fetch_record(u_lists, start).r).r);
#endif
}
