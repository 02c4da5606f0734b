// Stands for URP's SimpleLitForwardPass.hlsl.
#pragma once
#include "urp/lit_forward.hlsl"

Varyings LitPassVertexSimple(Attributes input) { return LitPassVertex(input); }

float4 LitPassFragmentSimple(Varyings input) : SV_Target {
    SurfaceData surface;
    InitializeSimpleLitSurfaceData(input.uv, surface);
    InputData data;
    InitializeInputData(input, surface.normalTS, data);
    float4 color = UniversalFragmentBlinnPhong(data, surface);
    return float4(MixFog(color.rgb, data.fogCoord), OutputAlpha(color.a, IsSurfaceTypeTransparent(_Surface)));
}
