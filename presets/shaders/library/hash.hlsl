// Random numbers for the cells of a grid, the same on every GPU. They come from a permutation polynomial, as in
// McEwan, Sheets, Richardson and Gustavson, "Efficient Computational Noise in GLSL" (2012). This one is x^3 + 71
// modulo the prime 257. Each step gives a whole number that a float holds exactly, so rounding plays no part.
// The pattern repeats after 257 cells.
// @group Noise and patterns

// Whole numbers modulo 257. A large one may come out 257 too high or too low, which a second call mends.
float4 hashWrap(float4 x) {
    return x - 257.0 * floor((x + 0.5) / 257.0);
}

// Shuffles the whole numbers modulo 257. They must be within about 600 of 0.
float4 hashPermute(float4 x) {
    return hashWrap(hashWrap(x * x) * x + 71.0);
}

// A whole number from 0 to 256 for each corner of a cell: (0, 0), (1, 0), (0, 1) and (1, 1).
float4 hashCorners(float2 cell) {
    float4 corner = hashWrap(cell.xyxy + float4(0.0, 0.0, 1.0, 1.0));
    return hashWrap(hashPermute(hashPermute(corner.xzxz) + corner.yyww));
}

// The corners' numbers for one layer of a grid in space.
float4 hashLayer(float4 corners, float z) {
    return hashWrap(hashPermute(corners + hashWrap(z)));
}

// A random number from 0 to 1 for the unit square or cube that a point is in.
// @node Cell noise: cells = cellNoise(s.position * 4.0)
// @node Cell noise on UVs: cells = cellNoise(s.uv * 8.0)
float cellNoise(float2 p) {
    return hashCorners(floor(p)).x / 256.0;
}

// A random number from 0 to 1 for the unit cube that a point is in.
float cellNoise(float3 p) {
    return hashLayer(hashCorners(floor(p.xy)), floor(p.z)).x / 256.0;
}
