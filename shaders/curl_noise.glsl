// The curl of a smooth random vector field. It is differentiated exactly, so its divergence is zero.
// The field repeats every 256 cells.

vec3 lattice_vector(ivec3 cell) {
    uvec3 wrapped = uvec3(cell & 255);
    uint bits = scramble(wrapped.x | wrapped.y << 8 | wrapped.z << 16);
    return vec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u) / 511.5 - 1.0;
}

vec3 curl_noise(vec3 point) {
    ivec3 cell = ivec3(floor(point));
    vec3 t = fract(point);
    vec3 fade = t * t * (3.0 - 2.0 * t);
    vec3 slope = 6.0 * t * (1.0 - t);

    vec3 curl = vec3(0.0);
    for (int corner = 0; corner < 8; corner++) {
        ivec3 offset = ivec3(corner, corner >> 1, corner >> 2) & 1;
        vec3 side = vec3(offset) * 2.0 - 1.0;
        vec3 weight = 0.5 + side * (fade - 0.5);
        // The curl of a weight times a constant vector is the weight's gradient crossed with that vector.
        curl += cross(side * slope * weight.yzx * weight.zxy, lattice_vector(cell + offset));
    }
    return curl;
}
