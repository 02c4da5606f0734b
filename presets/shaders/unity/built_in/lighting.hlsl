// Stands for Lighting.cginc, and for the files of Unity's global illumination.
#pragma once
#include "UnityCG.cginc"

float4 _SpecColor;

struct UnityLight { float3 color; float3 dir; float ndotl; };
struct UnityIndirect { float3 diffuse; float3 specular; };
struct UnityGI { UnityLight light; UnityIndirect indirect; };
struct Unity_GlossyEnvironmentData { float roughness; float3 reflUVW; };
struct SurfaceOutput { float3 Albedo; float3 Normal; float3 Emission; float Specular; float Gloss; float Alpha; };

struct UnityGIInput {
    UnityLight light;
    float3 worldPos;
    float3 worldViewDir;
    float atten;
    float3 ambient;
    float4 lightmapUV;
    float4 boxMin[2];
    float4 boxMax[2];
    float4 probePosition[2];
    float4 probeHDR[2];
};

UnityGIInput glintGiInput(UnityLight light, float3 position, float3 view, float attenuation) {
    UnityGIInput data;
    data.light = light;
    data.worldPos = position;
    data.worldViewDir = view;
    data.atten = attenuation;
    return data;
}

// A surface shader that writes o.Normal works in tangent space.
static bool glintBendsNormal;
static float3x3 glintWorldFromSurface = float3x3(1, 0, 0, 0, 1, 0, 0, 0, 1);
#define INTERNAL_DATA float3 internalSurfaceTtoW0; float3 internalSurfaceTtoW1; float3 internalSurfaceTtoW2;
#define WorldNormalVector(data, normal) mul(glintWorldFromSurface, (float3)(normal))
#define WorldReflectionVector(data, normal) (glintBendsNormal ? reflect(data.worldRefl, WorldNormalVector(data, normal)) : data.worldRefl)

float perceptualRoughnessToMipmapLevel(float roughness) { return 6.0 * roughness; }

Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(float smoothness, float3 view, float3 normal, float3 specular) {
    Unity_GlossyEnvironmentData gloss = {1.0 - smoothness, reflect(-view, normal)};
    return gloss;
}

float3 Unity_GlossyEnvironment(UNITY_ARGS_TEXCUBE(cube), float4 decoding, Unity_GlossyEnvironmentData gloss) {
    return DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(cube, gloss.reflUVW, glintProbeLevel(gloss.roughness)), decoding);
}

float3 UnityGI_IndirectSpecular(UnityGIInput data, float occlusion, Unity_GlossyEnvironmentData gloss) {
    return glintReflection(gloss.reflUVW, gloss.roughness) * occlusion;
}

UnityGI UnityGI_Base(UnityGIInput data, float occlusion, float3 normal) {
    UnityGI gi;
    gi.light = data.light;
    gi.light.color *= data.atten;
    gi.indirect.diffuse = glintAmbientOfPass(normal) * occlusion;
    return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal) { return UnityGI_Base(data, occlusion, normal); }

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal, Unity_GlossyEnvironmentData gloss) {
    UnityGI gi = UnityGI_Base(data, occlusion, normal);
    gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, gloss);
    return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float smoothness, float3 normal, bool reflects) {
    UnityGI gi = UnityGlobalIllumination(data, occlusion, normal, UnityGlossyEnvironmentSetup(smoothness, data.worldViewDir, normal, 0.0));
    gi.indirect.specular *= reflects;
    return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float smoothness, float3 normal) {
    return UnityGlobalIllumination(data, occlusion, smoothness, normal, true);
}

float4 UnityLambertLight(SurfaceOutput s, UnityLight light) {
    return float4(s.Albedo * light.color * max(dot(s.Normal, light.dir), 0.0), s.Alpha);
}

// The highlight also shows where the light is behind the surface.
float4 UnityBlinnPhongLight(SurfaceOutput s, float3 view, UnityLight light) {
    float highlight = pow(max(dot(s.Normal, normalize(light.dir + view)), 0.0), 128.0 * s.Specular) * s.Gloss;
    return UnityLambertLight(s, light) + float4(light.color * _SpecColor.rgb * highlight, 0.0);
}

float4 LightingLambert(SurfaceOutput s, UnityGI gi) {
    return UnityLambertLight(s, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0.0);
}

float4 LightingBlinnPhong(SurfaceOutput s, float3 view, UnityGI gi) {
    return UnityBlinnPhongLight(s, view, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0.0);
}

void LightingLambert_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1.0, s.Normal); }
void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1.0, s.Normal); }

#include "UnityPBSLighting.cginc"
