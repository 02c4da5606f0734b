// Stands for URP's SimpleLitInput.hlsl.
#pragma once
#include "urp/lit_input.hlsl"

float4 SampleSpecularSmoothness(float2 uv, float alpha, float4 color, TEXTURE2D_PARAM(map, state)) {
#if defined(_SPECGLOSSMAP)
    float4 specular = color * map.Sample(state, uv);
#elif defined(_SPECULAR_COLOR)
    float4 specular = color;
#else
    float4 specular = float4(0.0, 0.0, 0.0, 1.0);
#endif
#ifdef _GLOSSINESS_FROM_BASE_ALPHA
    specular.a = alpha;
#endif
    return specular;
}

void InitializeSimpleLitSurfaceData(float2 uv, out SurfaceData surface) {
    float4 base = _BaseColor * _BaseMap.Sample(sampler_BaseMap, uv);
    AlphaDiscard(base.a, _Cutoff);
    float4 specular = SampleSpecularSmoothness(uv, base.a, _SpecColor, _SpecGlossMap, sampler_SpecGlossMap);
    surface.alpha = base.a;
    surface.albedo = AlphaModulate(base.rgb, base.a);
    surface.specular = specular.rgb;
    surface.smoothness = specular.a;
    surface.normalTS = SampleNormal(uv, _BumpMap, sampler_BumpMap);
    surface.occlusion = 1.0;
    surface.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
}
