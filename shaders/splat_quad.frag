in COLORP vec2 v_offset;
flat in COLORP vec4 v_color;

out COLORP vec4 o_color;

// The corners are too faint to change a pixel. Discarding them would only cost the GPU its early depth test.
void main() {
    COLORP float alpha = min(v_color.a * exp2(-dot(v_offset, v_offset)), 0.99);
    o_color = vec4(v_color.rgb * alpha, alpha);
}
