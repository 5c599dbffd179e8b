// Gives each pixel the farthest depth of its corners. Splats then reach a little over the edge of a solid, as they do
// in tiles, and stretching their layer leaves no dark line beside it.

uniform highp sampler2DArray u_corners;

out COLORP vec4 o_color;

void main() {
    ivec3 pixel = ivec3(gl_FragCoord.xy, 0);
    gl_FragDepth = max(
        max(texelFetch(u_corners, pixel, 0).r, texelFetch(u_corners, pixel + ivec3(1, 0, 0), 0).r),
        max(texelFetch(u_corners, pixel + ivec3(0, 1, 0), 0).r, texelFetch(u_corners, pixel + ivec3(1, 1, 0), 0).r));
    o_color = vec4(0.0);
}
