// Smooth noise with features about one unit wide, after Perlin, "An Image Synthesizer" (1985).
// @group Noise and patterns

#include "glint/hash.hlsl"

// The quintic curve from 0 to 1 of Perlin, "Improving Noise" (2002).
float3 noiseFade(float3 t) {
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

// Blends the values at a cell's four corners.
float noiseBlend(float4 corners, float2 weight) {
    float2 sides = lerp(corners.xz, corners.yw, weight.x);
    return lerp(sides.x, sides.y, weight.y);
}

// From 0 to 1: random values at whole coordinates, blended.
float valueNoise(float2 p) {
    float2 cell = floor(p);
    float2 inside = p - cell; // a compiler may simplify frac(p) so that it disagrees with floor(p) at an edge
    return noiseBlend(hashCorners(cell), noiseFade(float3(inside, 0.0)).xy) / 256.0;
}

// From 0 to 1: random values at whole coordinates, blended.
// @node Value noise: noise = valueNoise(s.position * 4.0)
float valueNoise(float3 p) {
    float3 cell = floor(p);
    float3 weight = noiseFade(p - cell);
    float4 corners = hashCorners(cell.xy);
    return noiseBlend(lerp(hashLayer(corners, cell.z), hashLayer(corners, cell.z + 1.0), weight.z), weight.xy) / 256.0;
}

// Perlin's noise, from -1 to 1. It is 0 at whole coordinates.
float gradientNoise(float2 p) {
    float2 cell = floor(p);
    float2 inside = p - cell;
    float4 hash = hashCorners(cell);
    float4 high = floor(hash / 16.0);
    float4 x = high - 7.5;
    float4 y = hash - 16.0 * high - 7.5;
    float4 ramps = x * (inside.x - float4(0.0, 1.0, 0.0, 1.0)) + y * (inside.y - float4(0.0, 0.0, 1.0, 1.0));
    return 1.414213 * noiseBlend(ramps * rsqrt(x * x + y * y), noiseFade(float3(inside, 0.0)).xy);
}

// The heights at a point of four corners' ramps, whose directions are the digits of the corners' hashes.
float4 noiseRamps(float4 hash, float3 inside) {
    float4 high = floor(hash / 32.0);
    float4 upper = floor(hash / 4.0);
    float4 x = high - 3.5;
    float4 y = upper - 8.0 * high - 3.5;
    float4 z = 2.0 * (hash - 4.0 * upper) - 3.0;
    float4 ramps = x * (inside.x - float4(0.0, 1.0, 0.0, 1.0)) + y * (inside.y - float4(0.0, 0.0, 1.0, 1.0));
    return (ramps + z * inside.z) * rsqrt(x * x + y * y + z * z);
}

// Perlin's noise, from -1 to 1. It is 0 at whole coordinates.
// @node Perlin noise: noise = gradientNoise(s.position * 4.0)
float gradientNoise(float3 p) {
    float3 cell = floor(p);
    float3 inside = p - cell;
    float3 weight = noiseFade(inside);
    float4 corners = hashCorners(cell.xy);
    float4 lower = noiseRamps(hashLayer(corners, cell.z), inside);
    float4 upper = noiseRamps(hashLayer(corners, cell.z + 1.0), inside - float3(0.0, 0.0, 1.0));
    return 1.1547 * noiseBlend(lerp(lower, upper, weight.z), weight.xy);
}

// From 0 to 1, about 0.5: up to 8 octaves of gradientNoise, each twice as fine and half as strong as the last.
// @node Fractal noise: noise = fbm(s.position * 3.0, 3)
// @node Fractal noise on UVs: noise = fbm(s.uv * 8.0, 3)
float fbm(float2 p, int octaves) {
    float sum = 0.0;
    float total = 0.0;
    float strength = 1.0;
    for (int i = 0; i < 8; i++) {
        sum += strength * gradientNoise(p);
        total += strength;
        if (i + 1 >= octaves)
            break;
        strength *= 0.5;
        p = 2.0 * p + 17.25; // moved, so that the octaves' zeros do not line up
    }
    return 0.5 + 0.5 * sum / total;
}

// From 0 to 1, about 0.5: up to 8 octaves of gradientNoise, each twice as fine and half as strong as the last.
float fbm(float3 p, int octaves) {
    float sum = 0.0;
    float total = 0.0;
    float strength = 1.0;
    for (int i = 0; i < 8; i++) {
        sum += strength * gradientNoise(p);
        total += strength;
        if (i + 1 >= octaves)
            break;
        strength *= 0.5;
        p = 2.0 * p + 17.25; // moved, so that the octaves' zeros do not line up
    }
    return 0.5 + 0.5 * sum / total;
}

// Clouds that use all of 0 to 1, with about so many of them to a unit.
// @node Noise: noise = cloudNoise(s.position, 3.0)
float cloudNoise(float3 position, float scale) {
    return saturate(0.5 + 3.0 * (fbm(position * scale, 3) - 0.5));
}

// Cuts holes where a pattern from 0 to 1 is below an amount. Gives 1 at their edges, fading to 0 over a width.
// @node Dissolve: burn = dissolveEdge(cloudNoise(s.position, 3.0), 0.4, 0.08)
float dissolveEdge(float pattern, float amount, float width) {
    float remaining = pattern - lerp(-width, 1.001, amount);
    clip(remaining);
    return saturate(1.0 - remaining / max(width, 1e-4));
}
