// Regular patterns from 0 to 1. Their edges are a little soft, and they take no derivatives, so a vertex can use them.
// @group Noise and patterns

// 1 where a distance is below a limit.
float patternEdge(float apart, float limit) {
    return 1.0 - smoothstep(limit - 0.01, limit + 0.01, apart);
}

// A chessboard with so many squares to a unit.
// @node Checker: squares = checkerPattern(s.uv, 8.0)
float checkerPattern(float2 uv, float count) {
    float2 odd = smoothstep(0.49, 0.51, abs(2.0 * frac(0.5 * uv * count + 0.25) - 1.0));
    return odd.x + odd.y - 2.0 * odd.x * odd.y;
}

// So many stripes to a unit, which cover a share of it.
// @node Stripes: stripes = stripePattern(s.uv.y, 8.0, 0.5)
float stripePattern(float x, float count, float cover) {
    return patternEdge(abs(2.0 * frac(x * count) - 1.0), cover);
}

// So many dots to a unit. At a size of 1 they touch.
// @node Dots: dots = dotPattern(s.uv, 8.0, 0.6)
float dotPattern(float2 uv, float count, float size) {
    return patternEdge(length(2.0 * frac(uv * count) - 1.0), size);
}

// The lines between squares, each a share of a square wide.
// @node Grid: lines = gridPattern(s.uv, 8.0, 0.1)
float gridPattern(float2 uv, float count, float width) {
    float2 away = abs(2.0 * frac(uv * count) - 1.0);
    return patternEdge(1.0 - max(away.x, away.y), width);
}

// 1 on bricks and 0 in the mortar, with so many rows to a unit. The mortar is a share of a row.
// @node Bricks: bricks = brickPattern(s.uv, 8.0, 0.12)
float brickPattern(float2 uv, float rows, float mortar) {
    float2 place = uv * rows;
    float2 away = abs(2.0 * frac(float2(0.5 * (place.x + floor(place.y)), place.y)) - 1.0);
    return 1.0 - patternEdge(min(2.0 * (1.0 - away.x), 1.0 - away.y), mortar);
}

// 1 at a centre, and falling to 0 at a radius from it.
// @node Radial gradient: spot = radialGradient(s.uv, float2(0.5, 0.5), 0.5)
float radialGradient(float2 uv, float2 center, float radius) {
    return saturate(1.0 - distance(uv, center) / max(radius, 1e-6));
}

// Waves from -1 to 1 that travel along a direction. The speed is in waves a second.
// @node Waves: wave = travellingWave(s.position, float3(1.0, 0.5, 0.0), 0.6, 0.5, _Time.y)
float travellingWave(float3 position, float3 direction, float wavelength, float speed, float seconds) {
    return sin(2.0 * PI * (dot(position, normalize(direction)) / max(wavelength, 1e-6) - speed * seconds));
}
