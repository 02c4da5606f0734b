// The passes that Unity makes of a surface shader. Its generator is closed, so these are Glint's own: they include what
// Unity's do, and call the shader's functions in the same way. passes.mjs defines the macros GENERATED_*.
#pragma vertex vert_surf
#pragma fragment frag_surf
#pragma multi_compile_instancing
#if defined(UNITY_PASS_FORWARDBASE)
    #pragma multi_compile_fog
    #pragma multi_compile DIRECTIONAL
    #pragma multi_compile _ LIGHTPROBE_SH LIGHTMAP_ON
    #pragma multi_compile _ SHADOWS_SCREEN
    #pragma multi_compile _ DYNAMICLIGHTMAP_ON
    #pragma multi_compile _ DIRLIGHTMAP_COMBINED
    #pragma multi_compile _ LIGHTMAP_SHADOW_MIXING
    #pragma multi_compile _ SHADOWS_SHADOWMASK
#elif defined(UNITY_PASS_FORWARDADD)
    #pragma multi_compile_fog
    #pragma multi_compile POINT SPOT DIRECTIONAL POINT_COOKIE DIRECTIONAL_COOKIE
    #pragma multi_compile _ GENERATED_SHADOWS
    #pragma multi_compile _ SHADOWS_SOFT
    #if defined(GENERATED_SHADOWS) && (defined(POINT) || defined(POINT_COOKIE))
        #define SHADOWS_CUBE
    #elif defined(GENERATED_SHADOWS) && defined(SPOT)
        #define SHADOWS_DEPTH
    #elif defined(GENERATED_SHADOWS)
        #define SHADOWS_SCREEN
    #endif
#elif defined(UNITY_PASS_SHADOWCASTER)
    #pragma multi_compile SHADOWS_DEPTH SHADOWS_CUBE
#else
    #pragma multi_compile _ EDITOR_VISUALIZATION
#endif

#include "HLSLSupport.cginc"
#include "UnityShaderVariables.cginc"
#include "UnityShaderUtilities.cginc"
#include "UnityCG.cginc"
#include "Lighting.cginc"
#if defined(UNITY_PASS_FORWARDBASE) || defined(UNITY_PASS_FORWARDADD)
    #define GENERATED_FORWARD
    #include "AutoLight.cginc"
#endif

// THE SURFACE SHADER

#if defined(UNITY_PASS_META)
    #include "UnityMetaPass.cginc"
#endif

struct v2f_surf {
#if defined(UNITY_PASS_SHADOWCASTER)
    V2F_SHADOW_CASTER;
#else
    UNITY_POSITION(pos);
#endif
    float3 worldPos : TEXCOORD1;
    float3 worldNormal : TEXCOORD2;
    float4 color : COLOR0;
#if defined(GENERATED_FORWARD)
    float4 lightmapUV : TEXCOORD3;
    UNITY_LIGHTING_COORDS(4, 5)
    UNITY_FOG_COORDS(6)
#endif
    GENERATED_CUSTOM_MEMBERS
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

v2f_surf vert_surf(appdata_full v) {
    UNITY_SETUP_INSTANCE_ID(v);
    v2f_surf pixel = (v2f_surf)0;
    UNITY_TRANSFER_INSTANCE_ID(v, pixel);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(pixel);
    GENERATED_CUSTOM_VERTEX
    pixel.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
    pixel.worldNormal = UnityObjectToWorldNormal(v.normal);
    pixel.color = v.color;
#if defined(GENERATED_FORWARD)
    pixel.pos = UnityObjectToClipPos(v.vertex);
    pixel.lightmapUV = float4(v.texcoord1.xy, v.texcoord2.xy);
    UNITY_TRANSFER_LIGHTING(pixel, v.texcoord1.xy);
    UNITY_TRANSFER_FOG(pixel, pixel.pos);
#elif defined(UNITY_PASS_SHADOWCASTER)
    TRANSFER_SHADOW_CASTER_NORMALOFFSET(pixel)
#else
    pixel.pos = UnityMetaVertexPosition(v.vertex, v.texcoord1.xy, v.texcoord2.xy, unity_LightmapST, unity_DynamicLightmapST);
#endif
    return pixel;
}

#if defined(GENERATED_FORWARD)
float4 frag_lit(v2f_surf pixel, GENERATED_OUTPUT described) {
    UNITY_LIGHT_ATTENUATION(attenuation, pixel, pixel.worldPos)
    float3 view = normalize(UnityWorldSpaceViewDir(pixel.worldPos));
    UnityGI gi = (UnityGI)0;
    gi.light.color = _LightColor0.rgb;
    gi.light.dir = normalize(UnityWorldSpaceLightDir(pixel.worldPos));
#if defined(UNITY_PASS_FORWARDBASE)
    UnityGIInput around = (UnityGIInput)0;
    around.light = gi.light;
    around.worldPos = pixel.worldPos;
    around.worldViewDir = view;
    around.atten = attenuation;
    around.lightmapUV = pixel.lightmapUV;
    around.probeHDR[0] = unity_SpecCube0_HDR;
    around.boxMin[0] = unity_SpecCube0_BoxMin;
    GENERATED_LIGHTING_GI(described, around, gi);
    float4 color = GENERATED_LIGHTING(described, view, gi) + float4(described.Emission, 0.0);
#else
    gi.light.color *= attenuation;
    float4 color = GENERATED_LIGHTING(described, view, gi);
#endif
    UNITY_APPLY_FOG(pixel.fogCoord, color);
    return color;
}
#endif

float4 frag_surf(v2f_surf pixel, float face : VFACE) : SV_Target {
    UNITY_SETUP_INSTANCE_ID(pixel);
    Input given = (Input)0;
    GENERATED_FILL_INPUT
    GENERATED_OUTPUT described = (GENERATED_OUTPUT)0;
    described.Normal = pixel.worldNormal;
    GENERATED_SURFACE(given, described);
#if defined(GENERATED_FORWARD)
    return frag_lit(pixel, described);
#elif defined(UNITY_PASS_SHADOWCASTER)
    SHADOW_CASTER_FRAGMENT(pixel)
#else
    UnityMetaInput baked = (UnityMetaInput)0;
    baked.Albedo = described.Albedo;
    baked.Emission = described.Emission;
    return UnityMetaFragment(baked);
#endif
}
