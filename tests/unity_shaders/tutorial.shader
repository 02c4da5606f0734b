// The Blinn-Phong model that most tutorials on surface shaders arrive at. Its highlight ignores the attenuation.
Shader "Tests/Tutorial" {
    Properties {
        _MainTex ("Albedo", 2D) = "white" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf Shiny

        struct Input { float2 uv_MainTex; };
        sampler2D _MainTex;

        half4 LightingShiny(SurfaceOutput s, half3 lightDir, half3 viewDir, half atten) {
            half facing = max(0, dot(s.Normal, lightDir));
            float highlight = pow(max(0, dot(s.Normal, normalize(lightDir + viewDir))), 48.0); // the exponent
            return half4(_LightColor0.rgb * (s.Albedo * facing * atten + highlight), s.Alpha);
        }

        void surf(Input IN, inout SurfaceOutput o) { o.Albedo = tex2D(_MainTex, IN.uv_MainTex).rgb; }
        ENDCG
    }
    Fallback "Diffuse"
}
