flat in COLORP vec4 v_light;

out COLORP vec4 o_color;

void main() {
    COLORP vec2 offset = gl_PointCoord * 2.0 - 1.0;
    COLORP float falloff = max(1.0 - dot(offset, offset), 0.0);
    o_color = v_light * (falloff * falloff);
}
