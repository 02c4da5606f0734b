// The colours of a thin film: Belcour and Barla, "A Practical Extension to Microfacet Theory for the Modeling of Varying
// Iridescence" (2017), with the simplifications of glTF.
// @group Lighting terms

#include "glint/physical.hlsl"

// The linear colour of the fringes of two waves whose paths differ by some micrometres. A sign of -1 turns one over.
float3 fringeColor(float path, float3 signs) {
    float phase = 2.0 * PI * path;
    // The eye's X, Y and Z as Gaussians, and then the second peak of X.
    float4 peaks = float4(0.84659, 1.00022, 1.00112, 0.15387) * cos(phase * float4(1.681, 1.7953, 2.2084, 2.2399))
                 * exp(-phase * phase * float4(0.0043278, 0.0093046, 0.0066121, 0.0045282));
    float3 xyz = signs * float3(peaks.x + peaks.w, peaks.yz);
    return mul(float3x3(3.240454, -1.537139, -0.498531, -0.969266, 1.876011, 0.041556, 0.055643, -0.204026, 1.057225), xyz);
}

// What a film some nanometres thick reflects, on a base that reflects headOn in air.
// @node Thin film: film = filmReflectance(float3(0.04, 0.04, 0.04), 1.3, 400.0, dot(s.normal, s.view))
float3 filmReflectance(float3 headOn, float filmIor, float thickness, float cosine) {
    float ior = max(filmIor, 1.0);
    float outside = saturate(cosine);
    float inside = sqrt(1.0 - (1.0 - outside * outside) / (ior * ior));
    float3 root = sqrt(clamp(headOn, 1e-6, 0.9999));
    float3 baseIor = (1.0 + root) / (1.0 - root);
    float3 contrast = (baseIor - ior) / (baseIor + ior);

    float3 top = fresnelBetween(iorReflectance(ior), 1.0, outside);
    float3 bottom = fresnelBetween(contrast * contrast, 1.0, inside);
    float3 roundTrip = clamp(top * bottom, 1e-5, 0.9999);
    float3 returning = (1.0 - top) * (1.0 - top) * bottom / (1.0 - roundTrip);

    float path = 0.002 * ior * thickness * inside;
    float3 fringes = sqrt(roundTrip) * fringeColor(path, 1.0 - 2.0 * step(0.0, contrast))
                   + roundTrip * fringeColor(2.0 * path, 1.0);
    return saturate(top + returning + 2.0 * (returning + top - 1.0) * fringes);
}
