// URP's Simple Lit, for checking an export that has a material and no shader.
Shader "Universal Render Pipeline/Simple Lit" {
    Properties {
        _BaseColor ("", Color) = (1, 1, 1, 1)
        _SpecColor ("", Color) = (1, 1, 1, 1)
        [HDR] _EmissionColor ("", Color) = (1, 1, 1, 1)
        _Cutoff ("", Float) = 0.5
        _BaseMap ("", 2D) = "white" {}
        _SpecGlossMap ("", 2D) = "white" {}
        _BumpMap ("", 2D) = "bump" {}
        _EmissionMap ("", 2D) = "white" {}
        _SrcBlend ("", Float) = 1
        _DstBlend ("", Float) = 0
        _ZWrite ("", Float) = 1
        _Cull ("", Float) = 2
        _Surface ("", Float) = 0
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Pass {
            Tags { "LightMode" = "UniversalForward" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            Cull [_Cull]
            HLSLPROGRAM
            #pragma vertex LitPassVertex
            #pragma fragment shade
            #pragma shader_feature _NORMALMAP
            #pragma shader_feature _EMISSION
            #pragma shader_feature _ALPHATEST_ON
            #pragma shader_feature _ _SPECGLOSSMAP _SPECULAR_COLOR
            #pragma multi_compile _ _ADDITIONAL_LIGHTS
            #pragma multi_compile_fog
            #include "urp/lit_input.hlsl"
            #include "urp/lit_forward.hlsl"

            float4 shade(Varyings input) : SV_Target {
                float4 base = _BaseMap.Sample(sampler_BaseMap, input.uv);
                float4 specular = _SpecColor;
            #ifdef _SPECGLOSSMAP
                specular *= _SpecGlossMap.Sample(sampler_SpecGlossMap, input.uv);
            #endif
                InputData data;
                InitializeInputData(input, SampleNormal(input.uv, _BumpMap, sampler_BumpMap), data);
                float3 emission = SampleEmission(input.uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
                float4 color = UniversalFragmentBlinnPhong(data, base.rgb * _BaseColor.rgb, specular, specular.a, emission,
                                                           Alpha(base.a, _BaseColor, _Cutoff));
                return float4(MixFog(color.rgb, data.fogCoord), color.a);
            }
            ENDHLSL
        }
    }
}
