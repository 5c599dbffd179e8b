// Starts every shader. Colours are declared COLORP, which the program defines as mediump or highp.
precision highp float;
precision highp int;
precision highp usampler2DArray;
