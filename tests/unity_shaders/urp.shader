Shader "Tests/URP" {
    Properties {
        _Color ("Colour", Color) = (0.8, 0.5, 0.3, 1)
        _MainTex ("Albedo", 2D) = "white" {}
        _SpecColor ("Specular", Color) = (0.6, 0.6, 0.5, 1)
        _Gloss ("Gloss", Range(1, 256)) = 24
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Pass {
            Tags { "LightMode" = "UniversalForward" }
            HLSLPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
            #pragma multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS
            #pragma multi_compile_fog
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

            TEXTURE2D(_MainTex);
            SAMPLER(sampler_MainTex);
            CBUFFER_START(UnityPerMaterial)
                float4 _MainTex_ST, _Color, _SpecColor;
                float _Gloss;
            CBUFFER_END

            struct Attributes { float4 positionOS : POSITION; float3 normalOS : NORMAL; float2 uv : TEXCOORD0; };
            struct Varyings {
                float4 positionCS : SV_POSITION;
                float3 positionWS : TEXCOORD0;
                float3 normalWS : TEXCOORD1;
                float3 uvAndFog : TEXCOORD2;
            };

            Varyings Vertex(Attributes input) {
                VertexPositionInputs place = GetVertexPositionInputs(input.positionOS.xyz);
                Varyings output = (Varyings)0;
                output.positionCS = place.positionCS;
                output.positionWS = place.positionWS;
                output.normalWS = TransformObjectToWorldNormal(input.normalOS);
                output.uvAndFog = float3(TRANSFORM_TEX(input.uv, _MainTex), ComputeFogFactor(place.positionCS.z));
                return output;
            }

            half3 Shade(Light light, half3 albedo, half3 normal, half3 view) {
                half3 arriving = LightingLambert(light.color * light.distanceAttenuation * light.shadowAttenuation, light.direction, normal);
                return arriving * albedo + LightingSpecular(arriving, light.direction, normal, view, _SpecColor, _Gloss);
            }

            half4 Fragment(Varyings input) : SV_Target {
                half3 normal = normalize(input.normalWS);
                half3 view = GetWorldSpaceNormalizeViewDir(input.positionWS);
                half3 albedo = SAMPLE_TEXTURE2D(_MainTex, sampler_MainTex, input.uvAndFog.xy).rgb * _Color.rgb;
                half3 color = albedo * SampleSH(normal);
                color += Shade(GetMainLight(TransformWorldToShadowCoord(input.positionWS)), albedo, normal, view);
                uint count = GetAdditionalLightsCount();
                for (int i = 0; i < count; ++i)
                    color += Shade(GetAdditionalLight(i, input.positionWS), albedo, normal, view);
                return half4(MixFog(color, input.uvAndFog.z), 1);
            }
            ENDHLSL
        }
        UsePass "Universal Render Pipeline/Lit/ShadowCaster"
    }
}
