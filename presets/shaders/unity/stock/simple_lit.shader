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
            #pragma vertex LitPassVertexSimple
            #pragma fragment LitPassFragmentSimple
            #pragma shader_feature _NORMALMAP
            #pragma shader_feature _EMISSION
            #pragma shader_feature _ALPHATEST_ON
            #pragma shader_feature _ _SPECGLOSSMAP _SPECULAR_COLOR
            #pragma multi_compile _ _ADDITIONAL_LIGHTS
            #pragma multi_compile_fog
            #include "Packages/com.unity.render-pipelines.universal/Shaders/SimpleLitInput.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/Shaders/SimpleLitForwardPass.hlsl"
            ENDHLSL
        }
    }
}
