// One fragment projects and shades one splat, as in Kerbl et al. 2023. src/splat/packed.rs has the stored form.

// Layer 0 holds each splat's Center, and layer 1 its Body.
uniform usampler2DArray u_stored;
uniform usampler2DArray u_harmonics;
// The chosen blocks of sixteen splats: an index, and in the high byte a strength.
uniform usampler2DArray u_blocks;
// The lowest and highest stored position that is shown.
uniform vec3 u_crop_low;
uniform vec3 u_crop_high;
uniform mat4 u_to_clip;
// Pixels to a unit of normalised device coordinates.
uniform vec2 u_half_size;
// As columns: the gradients of clip x and y, in pixels, and of clip w.
uniform mat3 u_gradients;
// The eye with w = 1, or for an orthographic camera the direction towards it with w = 0.
uniform vec4 u_eye;
// Whether a splat fades by as much as the blur enlarges it.
uniform bool u_is_antialiased;

layout(location = 0) out uvec4 o_splat;
layout(location = 1) out uint o_depth;

// Added to the covariance, in square pixels.
const float BLUR = 0.3;
// Keeps a splat within the range of its packed form: the variance of 32768 pixels.
const float MAX_VARIANCE = 1e9;

float signed_high_half(uint word) {
    return float(int(word) >> 16);
}

// The splat's axes, each as long as its standard deviation.
mat3 unpack_axes(uvec4 body) {
    vec3 p = vec3(signed_high_half(body.x << 16), signed_high_half(body.x), signed_high_half(body.y << 16)) / 32767.0;
    float norm = 2.0 / (1.0 + dot(p, p));
    vec3 v = p * norm;
    float w = norm - 1.0;
    vec3 scale = exp2(vec3(body.y >> 16, body.z & 0xffffu, body.z >> 16) / 1024.0 - 40.0);
    float diagonal = 2.0 * w * w - 1.0;
    vec3 turn = 2.0 * w * v;
    return mat3(
        scale.x * (2.0 * v.x * v + vec3(diagonal, turn.z, -turn.y)),
        scale.y * (2.0 * v.y * v + vec3(-turn.z, diagonal, turn.x)),
        scale.z * (2.0 * v.z * v + vec3(turn.y, -turn.x, diagonal)));
}

float weigh_bytes(uint word, vec4 basis) {
    return dot(vec4(ivec4(uvec4(word << 24, word << 16, word << 8, word)) >> 24), basis);
}

vec3 weigh_group(ivec2 texel, int group, vec4 basis) {
    uvec3 words = texelFetch(u_harmonics, ivec3(texel, group), 0).rgb;
    return vec3(weigh_bytes(words.r, basis), weigh_bytes(words.g, basis), weigh_bytes(words.b, basis));
}

// The sum of the harmonics of degree 1 and up, in 127ths of the splat's range.
vec3 harmonics(ivec2 texel, vec3 direction) {
    float x = direction.x, y = direction.y, z = direction.z;
    float xx = x * x, yy = y * y, zz = z * z;
    vec3 sum = vec3(0.0);
#if SH_DEGREE >= 1
    sum += weigh_group(texel, 0, vec4(-0.48860251 * y, 0.48860251 * z, -0.48860251 * x, 1.09254843 * x * y));
#endif
#if SH_DEGREE >= 2
    sum += weigh_group(texel, 1, vec4(
        -1.09254843 * y * z, 0.31539157 * (3.0 * zz - 1.0), -1.09254843 * x * z, 0.54627422 * (xx - yy)));
#endif
#if SH_DEGREE >= 3
    sum += weigh_group(texel, 2, vec4(
        -0.59004359 * y * (3.0 * xx - yy), 2.89061144 * x * y * z,
        -0.45704580 * y * (5.0 * zz - 1.0), 0.37317633 * z * (5.0 * zz - 3.0)));
    sum += weigh_group(texel, 3, vec4(
        -0.45704580 * x * (5.0 * zz - 1.0), 1.44530572 * z * (xx - yy), -0.59004359 * x * (xx - 3.0 * yy), 0.0));
#endif
    return sum;
}

void main() {
    uint id = uint(gl_FragCoord.y) << u_width_bits | uint(gl_FragCoord.x);
    uint chosen = fetch_record(u_blocks, id >> 4).r;
    ivec2 texel = texel_of((chosen & 0xffffffu) << 4 | (id & 15u));
    uvec4 center = texelFetch(u_stored, ivec3(texel, 0), 0);
    uvec4 body = texelFetch(u_stored, ivec3(texel, 1), 0);
    vec3 position = uintBitsToFloat(center.xyz);
    float opacity = float(body.w >> 16 & 1023u) / 1023.0 * float(chosen >> 24) / 255.0;

    vec4 clip = u_to_clip * vec4(position, 1.0);
    vec3 ndc = clip.xyz / clip.w;

    // The Jacobian of the projection, taken no further out than 1.3 screens, applied to the splat's axes.
    mat3 axes = unpack_axes(body);
    vec2 pixel = clamp(ndc.xy, -1.3, 1.3) * u_half_size;
    vec3 across = (u_gradients[0] - pixel.x * u_gradients[2]) * axes / clip.w;
    vec3 upward = (u_gradients[1] - pixel.y * u_gradients[2]) * axes / clip.w;
    float xx = dot(across, across), xy = dot(across, upward), yy = dot(upward, upward);

    // The smaller eigenvalue comes from the determinant as a cross product, which does not cancel for a needle.
    float half_difference = 0.5 * (xx - yy);
    float spread = length(vec2(half_difference, xy));
    float larger = 0.5 * (xx + yy) + spread;
    vec3 area = cross(across, upward);
    float smaller = dot(area, area) / max(larger, 1e-20);
    vec2 direction = half_difference >= 0.0 ? vec2(half_difference + spread, xy) : vec2(xy, spread - half_difference);
    direction = spread > 1e-6 ? normalize(direction) : vec2(1.0, 0.0);

    opacity *= u_is_antialiased ? sqrt(larger / (larger + BLUR) * smaller / (smaller + BLUR)) : 1.0;

    Splat splat;
    splat.center = ndc.xy * u_half_size;
    vec2 steepness = inversesqrt(2.0 * log(2.0) * min(vec2(larger, smaller) + BLUR, MAX_VARIANCE));
    splat.along = direction * steepness.x;
    splat.narrowness = max(steepness.y / steepness.x, 1.0);
    splat.octaves = log2(opacity / FAINTEST_ALPHA);

    float sh_step = exp2(float(body.w >> 26) / 4.0 - 10.0) / 127.0;
    splat.color = vec3(unpackHalf2x16(center.w), unpackHalf2x16(body.w).x)
        + sh_step * harmonics(texel, normalize(position * u_eye.w - u_eye.xyz));

    bool is_in_range = max(abs(splat.center.x), abs(splat.center.y)) < 524000.0 * u_center_step && larger < 1e18;
    bool is_kept = clamp(position, u_crop_low, u_crop_high) == position;
    bool is_shown = is_in_range && is_kept && opacity > FAINTEST_ALPHA && abs(clip.z) < clip.w;
    o_splat = is_shown ? pack_splat(splat) : pack_splat(Splat(vec2(0.0), vec2(1.0), 1.0, 0.0, vec3(0.0)));
    o_depth = floatBitsToUint(is_shown ? ndc.z : 0.0);
}
