// What the two passes of the tile blender share. One fragment blends a block of 2 x 4 pixels.

const ivec2 BLOCK_SIZE = ivec2(2, 4);
const int TILE_SIDE = 8;

// For each tile where its list starts, and then the lists: see src/splat/tiles/mod.rs.
uniform usampler2DArray u_lists;
uniform uint u_tile_columns;
// The splats' depths in normalised device coordinates.
uniform usampler2DArray u_depths;

uint tile_of(ivec2 pixel) {
    uvec2 tile = uvec2(pixel) / uint(TILE_SIDE);
    return tile.y * u_tile_columns + tile.x;
}
