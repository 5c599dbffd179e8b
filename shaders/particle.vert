layout(location = 0) in vec4 a_position_age;
layout(location = 1) in vec4 a_velocity_life;

uniform mat4 u_to_clip;
// The width in pixels where clip w is 1, and the driver's largest.
uniform vec2 u_size;
uniform vec4 u_color;
uniform vec4 u_end_color;

flat out COLORP vec4 v_light;

// Thinner dots would twinkle as they cross pixel centres, so they dim instead.
const float MIN_SIZE = 2.0;

void main() {
    gl_Position = u_to_clip * vec4(a_position_age.xyz, 1.0);
    float size = u_size.x / gl_Position.w;
    gl_PointSize = clamp(size, MIN_SIZE, u_size.y);
    float coverage = min(size / MIN_SIZE, 1.0);

    vec4 color = mix(u_color, u_end_color, a_position_age.w / a_velocity_life.w);
    vec3 light = color.rgb * (color.a * coverage * coverage);
    // The least alpha that keeps the sum a valid premultiplied colour in a transparent view.
    v_light = vec4(light, max(light.r, max(light.g, light.b)));
}
