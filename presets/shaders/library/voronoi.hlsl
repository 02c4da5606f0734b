// Cells around one random point in each unit square, after Worley, "A Cellular Texture Basis Function" (1996).
// @group Noise and patterns

#include "glint/hash.hlsl"

// The distances to the nearest and the second nearest point, and the nearest one's random number from 0 to 1.
// @node Voronoi cells: cells = voronoiCell(s.uv * 8.0)
float3 voronoiCell(float2 p) {
    float2 cell = floor(p);
    float2 inside = p - cell;
    float4 steps = float4(-1.0, 0.0, 1.0, 0.0);
    float4 rows = hashWrap(cell.y + steps);
    float4 columns = hashPermute(hashWrap(cell.x + steps));
    float3 found = float3(8.0, 8.0, 0.0);
    for (int i = 0; i < 3; i++) {
        float3 hash = hashWrap(hashPermute(columns + rows[i])).xyz;
        float3 high = floor(hash / 16.0);
        // The points keep clear of their squares' edges, so that nine squares are enough to search.
        float3 x = steps.xyz + 0.2 + 0.04 * high - inside.x;
        float3 y = steps[i] + 0.2 + 0.04 * (hash - 16.0 * high) - inside.y;
        float3 squared = x * x + y * y;
        for (int j = 0; j < 3; j++)
            found = squared[j] < found.x ? float3(squared[j], found.x, hash[j]) : float3(found.x, min(found.y, squared[j]), found.z);
    }
    return float3(sqrt(found.xy), found.z / 256.0);
}

// The distances to the nearest and the second nearest point. Their difference is 0 on the cells' borders.
// @node Voronoi: distances = voronoi(s.uv * 8.0)
float2 voronoi(float2 p) {
    return voronoiCell(p).xy;
}
