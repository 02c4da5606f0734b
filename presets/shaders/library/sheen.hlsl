// The glow of fibres at a grazing angle: Conty and Kulla, "Production Friendly Microfacet Sheen BRDF" (2017), as glTF
// has it. Directions have length 1 and point away from the surface. The roughness is at least 0.07.
// @group Lighting terms

// How much the fibres hide of a direction with this cosine: the paper's fit to Smith's lambda.
float sheenLambda(float cosine, float alpha) {
    float w = (1.0 - alpha) * (1.0 - alpha);
    float3 curve = lerp(float3(21.5473, 3.82987, 0.19823), float3(25.3245, 3.32435, 0.16801), w);
    float2 slope = lerp(float2(-1.9776, -4.32054), float2(-1.27393, -4.85967), w);
    float2 x = float2(min(cosine, 1.0 - cosine), 0.5);
    float2 exponents = curve.x / (1.0 + curve.y * pow(saturate(x), curve.z)) + slope.x * x + slope.y;
    return exp(cosine < 0.5 ? exponents.x : 2.0 * exponents.y - exponents.x);
}

// The "Charlie" distribution with its visibility, times pi. It is to be multiplied by a light's colour and cosine.
// @node Sheen lobe: sheen = sheenLobe(s.normal, s.view, l.direction, 0.5)
float sheenLobe(float3 normal, float3 view, float3 toLight, float roughness) {
    float alpha = max(roughness * roughness, 0.0049);
    float nh = dot(normal, normalize(view + toLight));
    float nv = saturate(dot(normal, view));
    float nl = saturate(dot(normal, toLight));
    float distribution = (1.0 + 0.5 / alpha) * pow(saturate(1.0 - nh * nh), 0.5 / alpha);
    return distribution / ((1.0 + sheenLambda(nv, alpha) + sheenLambda(nl, alpha)) * max(4.0 * nv * nl, 1e-4));
}

// The share of the light from a direction with this cosine that white fibres reflect: a fit to sheenLobe's integral.
float sheenAlbedo(float cosine, float roughness) {
    float r = clamp(roughness, 0.07, 1.0);
    float4 terms = float4(1.116, -3.661, 10.465, -9.112) + float4(-0.952, 3.585, -7.976, 6.386) * r
                 + float4(-0.346, 1.83, -3.528, 4.012) / r;
    float x = sqrt(saturate(cosine));
    return exp(-max(terms.x + x * (terms.y + x * (terms.z + x * terms.w)), 0.0));
}
