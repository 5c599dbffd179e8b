in COLORP vec2 v_offset;
flat in COLORP vec4 v_color;

out COLORP vec4 o_color;

// The corners are too faint to change a pixel. Discarding them would only cost the GPU its early depth test.
void main() {
    o_color = v_color * exp2(-dot(v_offset, v_offset));
}
