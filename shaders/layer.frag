// Stretches a smaller picture over the whole target.

uniform mediump sampler2DArray u_layer;
uniform vec2 u_target_size;

out COLORP vec4 o_color;

void main() {
    o_color = texture(u_layer, vec3(gl_FragCoord.xy / u_target_size, 0.0));
}
