// The properties that Unity's own shaders have between them, with the names and ranges that their materials use.
// core/unity/stock_shaders.cpp says which shader has which.
Shader "Stock"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Albedo map", 2D) = "white" {}
        _BaseColor ("Base colour", Color) = (1, 1, 1, 1)
        _BaseMap ("Base map", 2D) = "white" {}
        _BaseColorMap ("Base map", 2D) = "white" {}
        _UnlitColor ("Colour", Color) = (1, 1, 1, 1)
        _UnlitColorMap ("Colour map", 2D) = "white" {}
        _Cutoff ("Alpha cut-off", Range(0, 1)) = 0.5
        _AlphaCutoff ("Alpha cut-off", Range(0, 1)) = 0.5

        _SpecColor ("Specular", Color) = (0.5, 0.5, 0.5, 1)
        [NoScaleOffset] [GlintKeyword(_SPECGLOSSMAP)] _SpecGlossMap ("Specular map", 2D) = "white" {}
        [PowerSlider(5)] _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _Metallic ("Metallic", Range(0, 1)) = 0
        [NoScaleOffset] [GlintKeyword(_METALLICGLOSSMAP)] _MetallicGlossMap ("Metallic map", 2D) = "white" {}
        _Smoothness ("Smoothness", Range(0, 1)) = 0.5
        _Glossiness ("Smoothness", Range(0, 1)) = 0.5
        [Tooltip("Takes the place of Smoothness while there is a metallic or specular map.")]
        _GlossMapScale ("Map smoothness", Range(0, 1)) = 1
        [NoScaleOffset] [GlintKeyword(_MASKMAP)] _MaskMap ("Mask map", 2D) = "white" {}
        _MetallicRemapMin ("Metallic from", Range(0, 1)) = 0
        _MetallicRemapMax ("Metallic to", Range(0, 1)) = 1
        _SmoothnessRemapMin ("Smoothness from", Range(0, 1)) = 0
        _SmoothnessRemapMax ("Smoothness to", Range(0, 1)) = 1
        _AORemapMin ("Occlusion from", Range(0, 1)) = 0
        _CoatMask ("Coat", Range(0, 1)) = 0

        [Normal] [NoScaleOffset] [GlintKeyword(_NORMALMAP)] _BumpMap ("Normal map", 2D) = "bump" {}
        _BumpScale ("Bump strength", Float) = 1
        [Normal] [NoScaleOffset] [GlintKeyword(_NORMALMAP)] _NormalMap ("Normal map", 2D) = "bump" {}
        _NormalScale ("Bump strength", Range(0, 8)) = 1
        [NoScaleOffset] [GlintKeyword(_PARALLAXMAP)] _ParallaxMap ("Height map", 2D) = "black" {}
        _Parallax ("Height", Range(0.005, 0.08)) = 0.02
        [NoScaleOffset] [GlintKeyword(_OCCLUSIONMAP)] _OcclusionMap ("Occlusion map", 2D) = "white" {}
        _OcclusionStrength ("Occlusion", Range(0, 1)) = 1

        [Space] [GlintKeyword] _EMISSION ("Emission", Float) = 0
        _EmissionColor ("Emission colour", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _EmissionMap ("Emission map", 2D) = "white" {}
        [HDR] _EmissiveColor ("Emission colour", Color) = (0, 0, 0, 1)
        _EmissiveColorMap ("Emission map", 2D) = "white" {}

        [Space] [GlintKeyword(_DETAIL_MULX2)] _DetailAlbedoMap ("Detail map", 2D) = "grey" {}
        _DetailAlbedoMapScale ("Detail strength", Range(0, 2)) = 1
        [Normal] [NoScaleOffset] [GlintKeyword(_DETAIL_MULX2)] _DetailNormalMap ("Detail normal map", 2D) = "bump" {}
        _DetailNormalMapScale ("Detail bump strength", Float) = 1
        [NoScaleOffset] _DetailMask ("Detail mask", 2D) = "white" {}

        [HideInInspector] _UVSec ("UV set of the detail", Float) = 0
        [HideInInspector] _SmoothnessTextureChannel ("Smoothness from the albedo", Float) = 0
        [HideInInspector] _GlossyReflections ("Reflections", Float) = 1
        [HideInInspector] _EnvironmentReflections ("Reflections", Float) = 1
        [HideInInspector] _Blend ("Blending mode", Float) = 0
        [HideInInspector] _BlendModePreserveSpecular ("Preserve specular", Float) = 0
        [HideInInspector] _EnableBlendModePreserveSpecularLighting ("Preserve specular", Float) = 1
        [HideInInspector] _SurfaceType ("Surface type", Float) = 0
        [HideInInspector] _AlphaCutoffEnable ("Alpha clipping", Float) = 0
        [HideInInspector] _DoubleSidedEnable ("Double-sided", Float) = 0
        [HideInInspector] _Mode ("Rendering mode", Float) = 0
        [HideInInspector] _WorkflowMode ("Workflow", Float) = 1
        [HideInInspector] _SpecularHighlights ("Highlights", Float) = 1
        [HideInInspector] _Surface ("Surface type", Float) = 0
        [HideInInspector] _AlphaClip ("Alpha clipping", Float) = 0
        [HideInInspector] _Cull ("Culled faces", Float) = 2
    }
}
