Shader "Tests/Forward" {
    Properties {
        _Color ("Colour", Color) = (0.8, 0.5, 0.3, 1)
        _MainTex ("Albedo", 2D) = "white" {}
        _SpecColor ("Specular", Color) = (0.6, 0.6, 0.5, 1)
        _Gloss ("Gloss", Range(1, 256)) = 24
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase
            #pragma multi_compile_fog
            #include "forward.cginc"
            ENDCG
        }
        Pass {
            Tags { "LightMode" = "ForwardAdd" }
            Blend One One
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdadd_fullshadows
            #pragma multi_compile_fog
            #include "forward.cginc"
            ENDCG
        }
    }
    Fallback "Diffuse"
}
