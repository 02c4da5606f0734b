Shader "Tests/Standard" {
    Properties {
        _Color ("Colour", Color) = (0.9, 0.6, 0.3, 1)
        _MainTex ("Albedo", 2D) = "white" {}
        [Normal] _BumpMap ("Bumps", 2D) = "bump" {}
        _Glossiness ("Smoothness", Range(0, 1)) = 0.6
        [Gamma] _Metallic ("Metallic", Range(0, 1)) = 0.7
    }
    SubShader {
        CGPROGRAM
        #pragma surface surf Standard
        struct Input { float2 uv_MainTex; };
        sampler2D _MainTex, _BumpMap;
        fixed4 _Color;
        half _Glossiness, _Metallic;
        void surf(Input IN, inout SurfaceOutputStandard o) {
            o.Albedo = tex2D(_MainTex, IN.uv_MainTex) * _Color;
            o.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_MainTex));
            o.Metallic = _Metallic;
            o.Smoothness = _Glossiness;
        }
        ENDCG
    }
}
