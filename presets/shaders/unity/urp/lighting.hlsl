// Stands for URP's Lighting.hlsl and what that includes: lights, shadows, ambient light and its two models.
#pragma once
#include "urp/core.hlsl"

#define UNIVERSAL_LIGHTING_INCLUDED
#define MAX_VISIBLE_LIGHTS 256

// Shadows. A shadow coordinate is the position in the world.

#if !defined(_RECEIVE_SHADOWS_OFF) && (defined(_MAIN_LIGHT_SHADOWS) || defined(_MAIN_LIGHT_SHADOWS_CASCADE) || defined(_MAIN_LIGHT_SHADOWS_SCREEN))
    #define MAIN_LIGHT_CALCULATE_SHADOWS
    #ifndef _MAIN_LIGHT_SHADOWS_CASCADE
        #define REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
    #endif
#endif
#if !defined(_RECEIVE_SHADOWS_OFF) && defined(_ADDITIONAL_LIGHT_SHADOWS)
    #define ADDITIONAL_LIGHT_CALCULATE_SHADOWS
#endif
#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR

static const float4 _MainLightShadowParams = float4(1.0, 1.0, 0.0, 0.0);
static const float4 _ShadowBias = 0.0;
static const float3 _LightDirection = _MainLightPosition.xyz, _LightPosition = 0.0;

float4 TransformWorldToShadowCoord(float3 position) { return float4(position, 0.0); }
float4 GetShadowCoord(VertexPositionInputs inputs) { return TransformWorldToShadowCoord(inputs.positionWS); }
float3 ApplyShadowBias(float3 position, float3 normal, float3 toLight) { return position; }
float4 ApplyShadowClamping(float4 clipPosition) { return clipPosition; }
float GetMainLightShadowStrength() { return 1.0; }
float GetShadowFade(float3 position) { return 0.0; }
float GetMainLightShadowFade(float3 position) { return 0.0; }

float MainLightRealtimeShadow(float4 place) {
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    return glintShadow(0, place.xyz);
#else
    return 1.0;
#endif
}

float AdditionalLightRealtimeShadow(int index, float3 position, float3 toLight = 0.0) {
#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    return glintShadow(index + 1, position);
#else
    return 1.0;
#endif
}

float MainLightShadow(float4 place, float3 position, float4 mask, float4 channels) { return MainLightRealtimeShadow(place); }

// Lights.

struct Light { float3 direction; float3 color; float distanceAttenuation; float shadowAttenuation; uint layerMask; };
struct AmbientOcclusionFactor { float indirectAmbientOcclusion; float directAmbientOcclusion; };

struct SurfaceData {
    float3 albedo; float3 specular; float metallic; float smoothness; float3 normalTS; float3 emission;
    float occlusion; float alpha; float clearCoatMask; float clearCoatSmoothness;
};

AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 screenUv, float occlusion) {
    AmbientOcclusionFactor factor = {min(occlusion, 1.0), 1.0};
    return factor;
}

AmbientOcclusionFactor CreateAmbientOcclusionFactor(InputData data, SurfaceData surface) {
    return CreateAmbientOcclusionFactor(data.normalizedScreenSpaceUV, surface.occlusion);
}

AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 screenUv) { return CreateAmbientOcclusionFactor(screenUv, 1.0); }

Light GetMainLight() {
    Light light = {_MainLightPosition.xyz, _MainLightColor.rgb, 1.0, 1.0, 1};
    return light;
}

Light GetMainLight(float4 shadowPlace) {
    Light light = GetMainLight();
    light.shadowAttenuation = MainLightRealtimeShadow(shadowPlace);
    return light;
}

Light GetMainLight(float4 shadowPlace, float3 position, float4 mask) { return GetMainLight(shadowPlace); }
Light GetMainLight(InputData data, float4 mask, AmbientOcclusionFactor occlusion) { return GetMainLight(data.shadowCoord); }

Light GetAdditionalLight(int index, float3 position) {
    Light light = {glintToLight(index + 1, position), glintLightColor[index + 1], glintAttenuation(index + 1, position), 1.0, 1};
    return light;
}

Light GetAdditionalLight(int index, float3 position, float4 mask) {
    Light light = GetAdditionalLight(index, position);
    light.shadowAttenuation = AdditionalLightRealtimeShadow(index, position);
    return light;
}

Light GetAdditionalLight(int index, InputData data, float4 mask, AmbientOcclusionFactor occlusion) {
    return GetAdditionalLight(index, data.positionWS, mask);
}

Light GetAdditionalPerObjectLight(int index, float3 position) { return GetAdditionalLight(index, position); }
int GetPerObjectLightIndex(int index) { return index; }
uint GetMeshRenderingLayer() { return 1; }
uint GetMeshRenderingLightLayer() { return 1; }
bool IsMatchingLightLayer(uint ofLight, uint ofMesh) { return (ofLight & ofMesh) != 0; }

// Forward+ leaves the further directional lights out of its loop, and gives no count.
#if defined(_FORWARD_PLUS) || defined(_CLUSTER_LIGHT_LOOP)
    #define USE_FORWARD_PLUS 1
    #define URP_FP_DIRECTIONAL_LIGHTS_COUNT (GLINT_DIRECTIONAL_COUNT - 1)
    #define LIGHT_LOOP_BEGIN(count) for (int lightIndex = URP_FP_DIRECTIONAL_LIGHTS_COUNT; lightIndex < GLINT_LIGHT_COUNT - 1; lightIndex++) { inputData.positionWS;
    int GetAdditionalLightsCount() { return 0; }
#else
    #define USE_FORWARD_PLUS 0
    #define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0; lightIndex < count; lightIndex++) {
    int GetAdditionalLightsCount() { return GLINT_LIGHT_COUNT - 1; }
#endif
#define LIGHT_LOOP_END }
#define FORWARD_PLUS_SUBTRACTIVE_LIGHT_CHECK
#define USE_CLUSTER_LIGHT_LOOP USE_FORWARD_PLUS
#define CLUSTER_LIGHT_LOOP_SUBTRACTIVE_LIGHT_CHECK

// Ambient light. Nothing is baked.

#define DECLARE_LIGHTMAP_OR_SH(uvName, harmonicsName, index) float3 harmonicsName : TEXCOORD##index
#define OUTPUT_LIGHTMAP_UV(uv, tiling, target)
#define OUTPUT_SH(normal, target) target.xyz = 0.0
#define OUTPUT_SH4(position, normal, view, target, ...) target.xyz = 0.0
#define SAMPLE_GI(uv, harmonics, normal) SampleSH(normal)
#define SAMPLE_SHADOWMASK(uv) float4(1.0, 1.0, 1.0, 1.0);

float3 SampleSH(float3 normal) { return any(normal) ? glintIrradiance(normal) : glintMeanAmbient.rgb; }
float3 SampleSHVertex(float3 normal) { return 0.0; }
float3 SampleSHPixel(float3 fromVertex, float3 normal) { return SampleSH(normal); }
float3 SampleLightmap(float2 uv, float3 normal) { return 0.0; }
float4 CalculateShadowMask(InputData data) { return 1.0; }
void MixRealtimeAndBakedGI(inout Light light, float3 normal, inout float3 baked) { }
void MixRealtimeAndBakedGI(inout Light light, float3 normal, inout float3 baked, float4 mask) { }

void MixRealtimeAndBakedGI(inout Light light, float3 normal, inout float3 baked, AmbientOcclusionFactor occlusion) {
    baked *= occlusion.indirectAmbientOcclusion;
}

float3 GlossyEnvironmentReflection(float3 direction, float perceptual, float occlusion) {
#ifdef _ENVIRONMENTREFLECTIONS_OFF
    return _GlossyEnvironmentColor.rgb * occlusion;
#else
    return glintReflection(direction, perceptual) * occlusion;
#endif
}

float3 GlossyEnvironmentReflection(float3 direction, float3 position, float perceptual, float occlusion, float2 screenUv = 0.0) {
    return GlossyEnvironmentReflection(direction, perceptual, occlusion);
}

float3 BoxProjectedCubemapDirection(float3 direction, float3 position, float4 probe, float4 low, float4 high) {
    return glintBoxProjected(direction, position, probe, low.xyz, high.xyz);
}

struct UnityMetaInput { float3 Albedo; float3 Emission; };
float4 UnityMetaVertexPosition(float3 position, float2 uv1, float2 uv2) { return float4(uv1, 0.0, 1.0); }
float4 UnityMetaFragment(UnityMetaInput baked) { return float4(baked.Albedo, 1.0); }

#include "urp/models.hlsl"
