layout(location = 0) in vec4 a_position_age;
layout(location = 1) in vec4 a_velocity_life;

uniform float u_seconds;
// Differs for every step and effect.
uniform uint u_seed;
// 1 while the input buffer holds nothing yet.
uniform uint u_is_first;
uniform vec3 u_emitter_half_size;
uniform vec2 u_lifetime;
// The mean, and the spread.
uniform vec4 u_birth_velocity;
// What drag leaves of a velocity in this step.
uniform float u_damping;
// The strength, and cells to a unit.
uniform vec2 u_noise;
uniform vec3 u_noise_offset;
uniform vec3 u_vortex_axis;
// Radians a second on the axis, and the radius squared.
uniform vec2 u_vortex;

out vec4 v_position_age;
out vec4 v_velocity_life;

// An exact rotation, since a step along the tangent would spiral outwards.
vec3 whirl(vec3 position) {
    vec3 along = dot(position, u_vortex_axis) * u_vortex_axis;
    vec3 arm = position - along;
    float angle = u_seconds * u_vortex.x / (1.0 + dot(arm, arm) / u_vortex.y);
    return along + arm * cos(angle) + cross(u_vortex_axis, arm) * sin(angle);
}

void main() {
    vec3 position = a_position_age.xyz;
    float age = a_position_age.w + u_seconds;
    float life = a_velocity_life.w;
    vec3 velocity = a_velocity_life.xyz;

    if (u_is_first == 1u || age >= life) {
        uint state = scramble(uint(gl_VertexID)) ^ scramble(u_seed);
        float new_life = mix(u_lifetime.x, u_lifetime.y, random(state));
        // It was reborn when it died, part of the way through this step. That keeps births from forming bands.
        age = u_is_first == 1u ? random(state) * new_life : mod(age - life, new_life);
        life = new_life;
        velocity = u_birth_velocity.xyz + u_birth_velocity.w * random_signed(state);
        position = u_emitter_half_size * random_signed(state) + velocity * age;
    } else {
        velocity += u_seconds * u_noise.x * curl_noise(position * u_noise.y + u_noise_offset);
        velocity *= u_damping;
        position = whirl(position + velocity * u_seconds);
    }

    v_position_age = vec4(position, age);
    v_velocity_life = vec4(velocity, life);
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
