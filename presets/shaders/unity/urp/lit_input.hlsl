// Stands for URP's LitInput.hlsl, without its detail maps, height map and coat.
#pragma once
#include "urp/surface_input.hlsl"

#if defined(_DETAIL_MULX2) || defined(_DETAIL_SCALED) || defined(_PARALLAXMAP) || defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
    #error Glint's LitInput.hlsl has no detail maps, height map or coat
#endif

float4 _BaseMap_ST, _BaseColor, _SpecColor, _EmissionColor;
float _Cutoff, _Smoothness, _Metallic, _BumpScale, _OcclusionStrength, _Surface;
Texture2D _OcclusionMap, _MetallicGlossMap, _SpecGlossMap;
SamplerState sampler_OcclusionMap, sampler_MetallicGlossMap, sampler_SpecGlossMap;

float4 SampleMetallicSpecGloss(float2 uv, float albedoAlpha) {
#if defined(_METALLICSPECGLOSSMAP) && defined(_SPECULAR_SETUP)
    float4 gloss = _SpecGlossMap.Sample(sampler_SpecGlossMap, uv);
#elif defined(_METALLICSPECGLOSSMAP)
    float4 gloss = _MetallicGlossMap.Sample(sampler_MetallicGlossMap, uv);
#elif defined(_SPECULAR_SETUP)
    float4 gloss = float4(_SpecColor.rgb, 1.0);
#else
    float4 gloss = float4(_Metallic.xxx, 1.0);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    gloss.a = albedoAlpha;
#endif
    return float4(gloss.rgb, gloss.a * _Smoothness);
}

float SampleOcclusion(float2 uv) {
#ifdef _OCCLUSIONMAP
    return lerp(1.0, _OcclusionMap.Sample(sampler_OcclusionMap, uv).g, _OcclusionStrength);
#else
    return 1.0;
#endif
}

void InitializeStandardLitSurfaceData(float2 uv, out SurfaceData surface) {
    float4 base = _BaseMap.Sample(sampler_BaseMap, uv);
    float4 gloss = SampleMetallicSpecGloss(uv, base.a);
    surface.alpha = Alpha(base.a, _BaseColor, _Cutoff);
    surface.albedo = AlphaModulate(base.rgb * _BaseColor.rgb, surface.alpha);
#ifdef _SPECULAR_SETUP
    surface.metallic = 1.0;
    surface.specular = gloss.rgb;
#else
    surface.metallic = gloss.r;
#endif
    surface.smoothness = gloss.a;
    surface.normalTS = SampleNormal(uv, _BumpMap, sampler_BumpMap, _BumpScale);
    surface.occlusion = SampleOcclusion(uv);
    surface.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
}
