// Stands for UnityPBSLighting.cginc and the files of the Standard shader's maths, as desktops have them.
#pragma once
#include "Lighting.cginc"

#define UNITY_BRDF_PBS BRDF1_Unity_PBS

#define GLINT_POWERS_OF(T) T Pow4(T x) { return x * x * x * x; } T Pow5(T x) { return x * x * x * x * x; }
GLINT_FOR_EACH_SIZE(GLINT_POWERS_OF)

float DotClamped(float3 a, float3 b) { return SHADER_TARGET < 30 ? saturate(dot(a, b)) : max(dot(a, b), 0.0); }
float LambertTerm(float3 normal, float3 toLight) { return DotClamped(normal, toLight); }
float BlinnTerm(float3 normal, float3 halfway) { return DotClamped(normal, halfway); }
float3 Unity_SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), 0.001)); }
float LerpOneTo(float to, float share) { return lerp(1.0, to, share); }
float3 LerpWhiteTo(float3 to, float share) { return lerp(1.0, to, share); }

float SmoothnessToPerceptualRoughness(float smoothness) { return 1.0 - smoothness; }
float PerceptualRoughnessToRoughness(float perceptual) { return perceptual * perceptual; }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float SmoothnessToRoughness(float smoothness) { return PerceptualRoughnessToRoughness(1.0 - smoothness); }
float PerceptualRoughnessToSpecPower(float perceptual) { return max(2.0 / max(Pow4(perceptual), 1e-4) - 2.0, 1e-4); }

// Schlick 1994.
float3 FresnelLerp(float3 headOn, float3 grazing, float cosine) { return lerp(headOn, grazing, Pow5(1.0 - cosine)); }
float3 FresnelLerpFast(float3 headOn, float3 grazing, float cosine) { return lerp(headOn, grazing, Pow4(1.0 - cosine)); }
float3 FresnelTerm(float3 headOn, float cosine) { return FresnelLerp(headOn, 1.0, cosine); }

// Burley 2012, times pi.
float DisneyDiffuse(float nv, float nl, float lh, float perceptual) {
    float grazing = 0.5 + 2.0 * lh * lh * perceptual;
    return lerp(1.0, grazing, Pow5(1.0 - nl)) * lerp(1.0, grazing, Pow5(1.0 - nv));
}

// Heitz 2014, with each square root replaced by a line.
float SmithJointGGXVisibilityTerm(float nl, float nv, float roughness) {
    return 0.5 / (nl * lerp(nv, 1.0, roughness) + nv * lerp(nl, 1.0, roughness) + 1e-5);
}

// Walter et al. 2007.
float GGXTerm(float nh, float roughness) {
    float squared = roughness * roughness;
    float spread = 1.0 - nh * (nh - nh * squared);
    return squared / (UNITY_PI * (spread * spread + 1e-7));
}

float NDFBlinnPhongNormalizedTerm(float nh, float exponent) { return pow(nh, exponent) * (exponent + 2.0) * UNITY_INV_TWO_PI; }

float4 BRDF1_Unity_PBS(float3 diffuse, float3 specular, float unreflected, float smoothness, float3 normal, float3 view,
                       UnityLight light, UnityIndirect indirect) {
    float perceptual = 1.0 - smoothness;
    float roughness = max(perceptual * perceptual, 0.002);
    float3 halfway = Unity_SafeNormalize(light.dir + view);
    float nv = abs(dot(normal, view));
    float nl = saturate(dot(normal, light.dir));
    float lh = saturate(dot(light.dir, halfway));

    float lobe = UNITY_PI * SmithJointGGXVisibilityTerm(nl, nv, roughness) * GGXTerm(saturate(dot(normal, halfway)), roughness);
    lobe = IsGammaSpace() ? sqrt(max(lobe, 1e-4)) : lobe;
#ifdef _SPECULARHIGHLIGHTS_OFF
    lobe = 0.0;
#endif
    float3 direct = diffuse * DisneyDiffuse(nv, nl, lh, perceptual) + lobe * any(specular) * FresnelTerm(specular, lh);
    float dimming = IsGammaSpace() ? 1.0 - 0.28 * roughness * perceptual : 1.0 / (1.0 + roughness * roughness);
    float3 mirrored = dimming * FresnelLerp(specular, saturate(smoothness + 1.0 - unreflected), nv);
    return float4(light.color * nl * direct + indirect.diffuse * diffuse + indirect.specular * mirrored, 1.0);
}

float SpecularStrength(float3 specular) { return max(specular.r, max(specular.g, specular.b)); }
float OneMinusReflectivityFromMetallic(float metallic) { return unity_ColorSpaceDielectricSpec.a * (1.0 - metallic); }

float3 DiffuseAndSpecularFromMetallic(float3 albedo, float metallic, out float3 specular, out float unreflected) {
    specular = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    unreflected = OneMinusReflectivityFromMetallic(metallic);
    return albedo * unreflected;
}

float3 EnergyConservationBetweenDiffuseAndSpecular(float3 albedo, float3 specular, out float unreflected) {
    unreflected = 1.0 - SpecularStrength(specular);
    return albedo * unreflected;
}

// What a transparent surface reflects also hides what lies behind it.
float3 PreMultiplyAlpha(float3 diffuse, float alpha, float unreflected, out float coverage) {
#ifdef _ALPHAPREMULTIPLY_ON
    coverage = lerp(1.0, alpha, unreflected);
    return diffuse * alpha;
#else
    coverage = alpha;
    return diffuse;
#endif
}

float3 UnpackScaleNormal(float4 texel, float scale) { return UnpackNormalWithScale(texel, scale); }
float3 BlendNormals(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }
float2 ParallaxOffset1Step(float height, float depth, float3 view) { return glintParallax(height, depth, view); }
float3 ShadeSHPerVertex(float3 normal, float3 ambient) { return ambient; }
float3 ShadeSHPerPixel(float3 normal, float3 ambient, float3 position) { return ambient + glintAmbientOfPass(normal); }

float3x3 CreateTangentToWorldPerVertex(float3 normal, float3 tangent, float side) {
    return float3x3(tangent, cross(normal, tangent) * side * unity_WorldTransformParams.w, normal);
}

float3 BoxProjectedCubemapDirection(float3 direction, float3 position, float4 probe, float4 low, float4 high) {
    return glintBoxProjected(direction, position, probe, low.xyz, high.xyz);
}

struct SurfaceOutputStandard {
    float3 Albedo; float3 Normal; float3 Emission; float Metallic; float Smoothness; float Occlusion; float Alpha;
};

struct SurfaceOutputStandardSpecular {
    float3 Albedo; float3 Specular; float3 Normal; float3 Emission; float Smoothness; float Occlusion; float Alpha;
};

float4 glintStandard(float3 diffuse, float3 specular, float unreflected, float smoothness, float alpha, float3 normal,
                     float3 view, UnityGI gi) {
    float coverage;
    float3 kept = PreMultiplyAlpha(diffuse, alpha, unreflected, coverage);
    return float4(BRDF1_Unity_PBS(kept, specular, unreflected, smoothness, normalize(normal), view, gi.light, gi.indirect).rgb, coverage);
}

float4 LightingStandard(SurfaceOutputStandard s, float3 view, UnityGI gi) {
    float3 specular;
    float unreflected;
    float3 diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, specular, unreflected);
    return glintStandard(diffuse, specular, unreflected, s.Smoothness, s.Alpha, s.Normal, view, gi);
}

float4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 view, UnityGI gi) {
    float unreflected;
    float3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, unreflected);
    return glintStandard(diffuse, s.Specular, unreflected, s.Smoothness, s.Alpha, s.Normal, view, gi);
}

void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi) {
    gi = UnityGlobalIllumination(data, s.Occlusion, s.Smoothness, s.Normal);
}

void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput data, inout UnityGI gi) {
    gi = UnityGlobalIllumination(data, s.Occlusion, s.Smoothness, s.Normal);
}
