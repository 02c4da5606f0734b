// Stands for AutoLight.cginc. Glint knows where each pixel is, so the coordinates that these macros carry are idle.
#pragma once
#include "UnityCG.cginc"

float glintPassAttenuation(float3 position) {
#ifdef UNITY_PASS_FORWARDADD
    return glintAttenuation(glintPassLight, position);
#else
    return 1.0;
#endif
}

float glintPassShadow() {
#ifdef GLINT_RECEIVES_SHADOWS
    return glintShadow(glintPassLight, glintMirrored(glintPosition));
#else
    return 1.0;
#endif
}

#define unityShadowCoord float
#define unityShadowCoord2 float2
#define unityShadowCoord3 float3
#define unityShadowCoord4 float4
#define unityShadowCoord4x4 float4x4
#define SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define UNITY_SHADOW_COORDS SHADOW_COORDS
#define LIGHTING_COORDS(first, second) SHADOW_COORDS(second)
#define UNITY_LIGHTING_COORDS LIGHTING_COORDS
#define DECLARE_LIGHT_COORDS(index)
#define COMPUTE_LIGHT_COORDS(o)
#define TRANSFER_SHADOW(o)
#define TRANSFER_SHADOW_WPOS(o, position)
#define TRANSFER_VERTEX_TO_FRAGMENT(o)
#define UNITY_TRANSFER_SHADOW(o, uv)
#define UNITY_TRANSFER_LIGHTING(o, uv)
#define SHADOW_ATTENUATION(i) glintPassShadow()
#define UNITY_SHADOW_ATTENUATION(i, position) glintPassShadow()
#define LIGHT_ATTENUATION(i) (glintPassAttenuation(glintMirrored(glintPosition)) * glintPassShadow())
#define UNITY_LIGHT_ATTENUATION(name, i, position) float name = glintPassAttenuation((position).xyz) * glintPassShadow();

float unitySampleShadow(float4 place) { return glintPassShadow(); }

// For code that reads a light's textures itself. In the light's space its radius is 1, and Z runs along a spot.
float4x4 glintLightFromWorld() {
    float4 axis = glintLightAxis[glintPassLight];
    float3 across = normalize(cross(abs(axis.y) < 0.9 ? float3(0.0, 1.0, 0.0) : float3(1.0, 0.0, 0.0), axis.xyz));
    float3x3 turn = float3x3(across, cross(axis.xyz, across), axis.xyz) / max(axis.w, EPSILON);
    float3 shift = -mul(turn, _WorldSpaceLightPos0.xyz);
    float4 along = float4(turn[2], shift.z);
    float widest = glintLightShape[glintPassLight].y;
#ifdef SPOT
    float4 divisor = along * 2.0 * sqrt(1.0 - widest * widest) / max(widest, EPSILON);
#else
    float4 divisor = float4(0.0, 0.0, 0.0, 1.0);
#endif
    return float4x4(float4(turn[0], shift.x), float4(turn[1], shift.y), along, divisor);
}
static const float4x4 unity_WorldToLight = glintLightFromWorld();

sampler2D _LightTexture0;
sampler2D _LightTextureB0;
sampler2D _ShadowMapTexture;

// By the square of the distance in the light's space.
float4 glintFalloffTexture(float2 place, float level) {
    return glintFalloff(glintPassLight, sqrt(place.x) * glintLightAxis[glintPassLight].w);
}

float4 glintLightTexture(float2 place, float level) {
#ifdef SPOT
    float2 cone = glintLightShape[glintPassLight].xy;
    float slope = 2.0 * length(place - 0.5) * sqrt(1.0 - cone.y * cone.y) / max(cone.y, EPSILON);
    return spotCone(-normalize(float3(slope, 0.0, 1.0)), float3(0.0, 0.0, 1.0), cone);
#else
    return glintFalloffTexture(place, level);
#endif
}

float4 glintShadowTexture(float2 place, float level) { return glintPassShadow(); }
