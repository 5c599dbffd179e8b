// ES 3.0 links no program without a fragment shader, even one that rasterises nothing.
void main() {}
