in COLORP vec3 v_normal;
flat in COLORP vec4 v_color;
#if POINT_LIGHT
in vec3 v_to_light;
#endif

// The position of a point light, or the unit vector towards a distant one.
uniform vec3 u_light;
uniform COLORP vec3 u_ambient;
uniform COLORP vec3 u_diffuse;

out COLORP vec4 o_color;

COLORP vec3 to_srgb(COLORP vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, greaterThan(linear, vec3(0.0031308)));
}

void main() {
#if POINT_LIGHT
    COLORP vec3 to_light = normalize(v_to_light);
#else
    COLORP vec3 to_light = u_light;
#endif
    COLORP float facing = max(dot(normalize(v_normal), to_light), 0.0);
    COLORP vec3 lit = min(v_color.rgb * (u_ambient + u_diffuse * facing), 1.0);
    o_color = vec4(to_srgb(lit), 1.0) * v_color.a;
}
