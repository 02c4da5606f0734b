// Ways to move the place at which a texture is read.
// @group UVs

// Turns UVs anticlockwise about a centre, by an angle in radians.
// @node Rotate UVs: turned = rotateUv(s.uv, float2(0.5, 0.5), 0.8)
float2 rotateUv(float2 uv, float2 center, float angle) {
    float2 arm = uv - center;
    return center + cos(angle) * arm + sin(angle) * float2(-arm.y, arm.x);
}

// The angle about a centre, from 0 to 1 anticlockwise from +U, and the distance from it.
// @node Polar UVs: polar = polarUv(s.uv, float2(0.5, 0.5))
float2 polarUv(float2 uv, float2 center) {
    float2 arm = uv - center;
    float radius = length(arm);
    return float2(radius > 0.0 ? frac(atan2(arm.y, arm.x) / (2.0 * PI)) : 0.0, radius);
}

// Moves UVs at a speed in tiles per second. Whole tiles are left out, so that late times lose no precision.
// @node Scroll UVs: scrolled = scrollUv(s.uv, float2(0.1, 0.0), _Time.y)
float2 scrollUv(float2 uv, float2 speed, float seconds) {
    return uv + frac(speed * seconds);
}

// A direction along the tangent, the bitangent and the normal, as the parallax functions take the view.
// @node To tangent space: local = toTangentSpace(s.view, s.tangent, s.bitangent, s.normal)
float3 toTangentSpace(float3 direction, float3 tangent, float3 bitangent, float3 normal) {
    return float3(dot(direction, tangent), dot(direction, bitangent), dot(direction, normal));
}

// Shifts UVs by a height from 0 (deepest) to 1: Welsh, "Parallax Mapping with Offset Limiting" (2004).
// @node Parallax: shifted = parallaxUv(s.uv, toTangentSpace(s.view, s.tangent, s.bitangent, s.normal), 0.0, 0.05)
float2 parallaxUv(float2 uv, float3 tangentView, float height, float depth) {
    return uv - tangentView.xy * (1.0 - height) * depth;
}

// Where the view meets a height map's red channel, in 16 steps: Tatarchuk, "Dynamic Parallax Occlusion Mapping" (2006).
// @node Parallax occlusion: shifted = parallaxOcclusionUv(_HeightMap, s.uv, toTangentSpace(s.view, s.tangent, s.bitangent, s.normal), 0.05)
float2 parallaxOcclusionUv(sampler2D heights, float2 uv, float3 tangentView, float depth) {
    float2 reach = -tangentView.xy / max(tangentView.z, 0.1) * depth;
    float sunk = 0.0;
    float lastGap = 0.0;
    for (int i = 0; i <= 16; i++) {
        float along = i / 16.0;
        float gap = 1.0 - along - tex2D(heights, uv + reach * along).r;
        sunk = along;
        if (gap <= 0.0) {
            sunk = max(along + gap / max(lastGap - gap, 1e-5) / 16.0, 0.0);
            break;
        }
        lastGap = gap;
    }
    return uv + reach * sunk;
}

// A texture that drifts by `flow` in each cycle, as two copies that fade in turn: Vlachos, "Water Flow in Portal 2" (2010).
// @node Flowing texture: texel = flowTexture(_Texture, s.uv, float2(0.2, 0.0), _Time.y)
float4 flowTexture(sampler2D map, float2 uv, float2 flow, float cycles) {
    float2 phases = frac(cycles + float2(0.0, 0.5));
    return lerp(tex2D(map, uv - flow * phases.x), tex2D(map, uv - flow * phases.y), abs(2.0 * phases.x - 1.0));
}

// Repeats UVs, and then moves them.
// @node Tiling and offset: tiled = tileUv(s.uv, float2(2.0, 2.0), float2(0.0, 0.0))
float2 tileUv(float2 uv, float2 tiling, float2 offset) {
    return uv * tiling + offset;
}

// Winds UVs into a spiral, by so many radians for each unit of distance from a centre.
// @node Twirl: twirled = twirlUv(s.uv, float2(0.5, 0.5), 6.0)
float2 twirlUv(float2 uv, float2 center, float strength) {
    return rotateUv(uv, center, strength * distance(uv, center));
}

// One frame of a sheet of pictures, counted in rows from its top left. The count starts over after the last.
// @node Flipbook: frameUv = flipbookUv(s.uv, float2(4.0, 4.0), 0.0)
float2 flipbookUv(float2 uv, float2 grid, float frame) {
    float2 size = max(round(grid), 1.0);
    float row = floor((floor(frame) + 0.5) / size.x);
    float column = floor(frame) - row * size.x;
    row -= size.y * floor((row + 0.5) / size.y);
    return (uv + float2(column, size.y - 1.0 - row)) / size;
}
