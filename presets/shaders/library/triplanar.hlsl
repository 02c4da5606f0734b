// Textures without UVs, projected along the three axes. After Geiss, "Generating Complex Procedural Terrains Using
// the GPU" (GPU Gems 3, 2007).
// @group Textures

// How much each axis's projection shows; the three add up to 1. A sharpness of 4 suits most textures.
// @node Triplanar weights: weights = triplanarWeights(s.normal, 4.0)
float3 triplanarWeights(float3 normal, float sharpness) {
    float3 size = abs(normal);
    float3 weights = pow(size / max(max(size.x, size.y), max(size.z, 1e-6)), sharpness);
    return weights / max(weights.x + weights.y + weights.z, 1.0);
}

// A texture projected along X, Y and Z, with one tile for each unit of the position.
// @node Triplanar texture: texel = triplanar(_Texture, s.position, s.normal, 4.0)
float4 triplanar(sampler2D map, float3 position, float3 normal, float sharpness) {
    float3 weights = triplanarWeights(normal, sharpness);
    return weights.x * tex2D(map, position.zy) + weights.y * tex2D(map, position.xz)
        + weights.z * tex2D(map, position.xy);
}

// The normal with a normal map projected in the same way. Each projection tilts it along its own two axes.
// @node Triplanar normal map: bumped = triplanarNormal(_NormalMap, s.position, s.normal, 4.0)
float3 triplanarNormal(sampler2D map, float3 position, float3 normal, float sharpness) {
    float3 weights = triplanarWeights(normal, sharpness);
    float2 x = weights.x * (tex2D(map, position.zy).xyz * 2.0 - 1.0).xy;
    float2 y = weights.y * (tex2D(map, position.xz).xyz * 2.0 - 1.0).xy;
    float2 z = weights.z * (tex2D(map, position.xy).xyz * 2.0 - 1.0).xy;
    return normalize(normal + float3(y.x + z.x, x.y + z.y, x.x + y.y));
}
