// Unity's Standard lighting becomes that of Glint's GGX effect.
#include "glint/physical.hlsl"

void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {
    float3 arriving = l.color * l.attenuation * saturate(dot(s.normal, l.direction));
    float3 reflectance = fresnelBetween(lerp(0.04, s.albedo, s.metallic), 1.0, dot(l.direction, normalize(l.direction + s.view)));
    diffuse = arriving * 0.96 * (1.0 - s.metallic);
    specular = s.specular * arriving * reflectance * ggxLobe(s.normal, s.view, l.direction, ggxAlpha(1.0 - s.smoothness));
}

void environment(Surface s, out float3 diffuse, out float3 specular) {
    float2 splitSum = ggxSplitSum(dot(s.normal, s.view), 1.0 - s.smoothness);
    float3 plain = ggxAlbedo(0.04, 1.0, splitSum);
    diffuse = lerp(1.0 - plain, s.specular * metalBounces(s.albedo, splitSum), s.metallic);
    specular = s.specular * lerp(plain, metalAlbedo(s.albedo, splitSum), s.metallic);
}
