// Ways to bend a normal. All normals are in the world, and of length 1.
// @group Normals

// Bends the normal as a normal map's texel says.
// @node Normal map: bumped = mappedNormal(tex2D(_NormalMap, s.uv), 1.0, s.tangent, s.bitangent, s.normal)
float3 mappedNormal(float4 texel, float strength, float3 tangent, float3 bitangent, float3 normal) {
    float3 bump = texel.xyz * 2.0 - 1.0;
    return normalize((tangent * bump.x + bitangent * bump.y) * strength + normal * bump.z);
}

// Bumps from a height, with no UVs: Mikkelsen, "Bump Mapping Unparametrized Surfaces on the GPU" (2010).
// @node Bump from height: bumped = bumpedNormal(0.0, 0.05, s.position, s.normal)
float3 bumpedNormal(float height, float depth, float3 position, float3 normal) {
    float3 acrossY = cross(ddy(position), normal);
    float3 acrossX = cross(normal, ddx(position));
    float area = dot(ddx(position), acrossY);
    float3 slope = (ddx(height) * acrossY + ddy(height) * acrossX) / (area == 0.0 ? 1.0 : area);
    return normalize(normal - depth * slope);
}

// Weakens or strengthens the bumps of a normal. An amount of 0 gives the unbent one.
// @node Normal strength: scaled = scaledNormal(s.normal, s.normal, 0.5)
float3 scaledNormal(float3 bumped, float3 unbent, float amount) {
    return normalize(lerp(unbent, bumped, amount));
}

// Has the bumps of two normals that were both bent from the unbent one.
// @node Combine normals: combined = combinedNormal(s.normal, s.normal, s.normal)
float3 combinedNormal(float3 first, float3 second, float3 unbent) {
    return normalize(first + second - unbent);
}

// The normal of the triangle itself, for a faceted look.
// @node Flat normal: facet = facetNormal(s.position, s.normal)
float3 facetNormal(float3 position, float3 normal) {
    float3 facet = cross(normalize(ddx(position)), normalize(ddy(position)));
    return dot(facet, facet) > 0.0 ? normalize(facet) * sign(dot(facet, normal)) : normal;
}
