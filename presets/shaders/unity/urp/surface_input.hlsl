// Stands for URP's SurfaceInput.hlsl.
#pragma once
#include "urp/lighting.hlsl"

Texture2D _BaseMap, _BumpMap, _EmissionMap;
SamplerState sampler_BaseMap, sampler_BumpMap, sampler_EmissionMap;
float4 _BaseMap_TexelSize;

float Alpha(float ofMap, float4 color, float cutoff) {
#if defined(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A) || defined(_GLOSSINESS_FROM_BASE_ALPHA)
    float alpha = color.a;
#else
    float alpha = color.a * ofMap;
#endif
    AlphaDiscard(alpha, cutoff);
    return alpha;
}

float4 SampleAlbedoAlpha(float2 uv, TEXTURE2D_PARAM(map, state)) { return map.Sample(state, uv); }

float3 SampleNormal(float2 uv, TEXTURE2D_PARAM(map, state), float scale = 1.0) {
#ifdef _NORMALMAP
    return UnpackNormalScale(map.Sample(state, uv), scale);
#else
    return float3(0.0, 0.0, 1.0);
#endif
}

float3 SampleEmission(float2 uv, float3 color, TEXTURE2D_PARAM(map, state)) {
#ifdef _EMISSION
    return color * map.Sample(state, uv).rgb;
#else
    return 0.0;
#endif
}
