Shader "Tests/Surface" {
    Properties {
        _Color ("Colour", Color) = (0.8, 0.5, 0.3, 1)
        _MainTex ("Albedo", 2D) = "white" {}
        _SpecColor ("Specular", Color) = (0.6, 0.6, 0.5, 1)
        _Gloss ("Gloss", Range(1, 256)) = 24
    }
    SubShader {
        CGPROGRAM
        #pragma surface surf BlinnPhong fullforwardshadows

        struct Input { float2 uv_MainTex; };
        sampler2D _MainTex;
        fixed4 _Color;
        half _Gloss;

        void surf(Input IN, inout SurfaceOutput o) {
            o.Albedo = tex2D(_MainTex, IN.uv_MainTex) * _Color;
            o.Specular = _Gloss / 128;
            o.Gloss = 1;
        }
        ENDCG
    }
    Fallback "Specular"
}
