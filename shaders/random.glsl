// Mixes the bits of a word, with the multipliers of MurmurHash3's finaliser.
uint scramble(uint bits) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16);
}

// Advances the state, and returns a number in [0, 1).
float random(inout uint state) {
    state += 0x9e3779b9u;
    return float(scramble(state) >> 8) / 16777216.0;
}

// Each component lies in [-1, 1).
vec3 random_signed(inout uint state) {
    float x = random(state);
    float y = random(state);
    return vec3(x, y, random(state)) * 2.0 - 1.0;
}
