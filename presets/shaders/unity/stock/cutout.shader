// The shadow of Unity's own cut-out shaders, for a Fallback or a UsePass that names one.
Shader "Glint/Cutout" {
    SubShader {
        Pass {
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex place
            #pragma fragment cut
            sampler2D _MainTex;
            float4 _MainTex_ST;
            float4 _Color = 1.0;
            float _Cutoff;

            float4 place(float4 position : POSITION, inout float2 uv : TEXCOORD0) : SV_POSITION {
                uv = TRANSFORM_TEX(uv, _MainTex);
                return UnityObjectToClipPos(position);
            }

            float4 cut(float2 uv : TEXCOORD0) : SV_Target {
                clip(tex2D(_MainTex, uv).a * _Color.a - _Cutoff);
                return 0.0;
            }
            ENDCG
        }
    }
}
