// A toon surface that swells, under an outline of its own.
Shader "Tests/Outlined" {
    Properties {
        _Color ("Colour", Color) = (0.9, 0.4, 0.2, 1)
        _MainTex ("Albedo", 2D) = "white" {}
        _Ink ("Ink", Color) = (0, 0, 1, 1)
        _Width ("Outline", Range(0, 0.3)) = 0.15
        _Swell ("Swell", Range(0, 0.1)) = 0
    }
    SubShader {
        Pass {
            Name "OUTLINE"
            Cull Front
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            float _Width;
            fixed4 _Ink;
            float4 vert(appdata_base v) : SV_POSITION { return UnityObjectToClipPos(v.vertex.xyz + v.normal * _Width); }
            fixed4 frag() : SV_Target { return _Ink; }
            ENDCG
        }
        CGPROGRAM
        #pragma surface surf Bands vertex:swell finalcolor:warm
        struct Input { float2 uv_MainTex; float3 worldPos; };
        sampler2D _MainTex;
        fixed4 _Color;
        float _Swell;
        void swell(inout appdata_full v) { v.vertex.xyz += v.normal * _Swell; }
        void warm(Input IN, SurfaceOutput o, inout fixed4 color) { color.b *= 0.5; }
        void surf(Input IN, inout SurfaceOutput o) {
            o.Albedo = tex2D(_MainTex, IN.uv_MainTex) * _Color;
            o.Emission = saturate(IN.worldPos.x) * 0.2;
        }
        half4 LightingBands(SurfaceOutput s, half3 lightDir, half atten) {
            return half4(s.Albedo * _LightColor0.rgb * smoothstep(0, 0.3, dot(s.Normal, lightDir) * atten), 1);
        }
        ENDCG
    }
    Fallback "Diffuse"
}
