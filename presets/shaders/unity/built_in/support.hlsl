// What every CGPROGRAM starts with: Unity's macros for textures, and the built-in pipeline's light.
#pragma once

#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_PROJ_COORD(place) place
#define UNITY_ATTEN_CHANNEL r
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_VPOS_TYPE float4
#define UNITY_HALF_PRECISION_FRAGMENT_SHADER_REGISTERS
#define UNITY_SAMPLE_DEPTH(texel) (texel).r
#define SAMPLE_DEPTH_TEXTURE(image, uv) (tex2D(image, uv).r)
#define SAMPLE_DEPTH_TEXTURE_PROJ(image, uv) (tex2Dproj(image, uv).r)
#define SAMPLE_DEPTH_TEXTURE_LOD(image, uv) (tex2Dlod(image, uv).r)
#define SAMPLE_RAW_DEPTH_TEXTURE(image, uv) tex2D(image, uv)
#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(image, uv) tex2D(image, uv)

#define UNITY_DECLARE_TEX2D(name) Texture2D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) Texture2D name
#define UNITY_DECLARE_TEX2DARRAY UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX3D UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEXCUBE(name) TextureCube name; SamplerState sampler##name
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(name) TextureCube name
#define UNITY_ARGS_TEXCUBE(name) TextureCube name, SamplerState sampler##name
#define UNITY_PASS_TEXCUBE(name) name, sampler##name
#define UNITY_PASS_TEXCUBE_SAMPLER(name, other) name, sampler##other
#define UNITY_SAMPLE_TEX2D(name, uv) name.Sample(sampler##name, uv)
#define UNITY_SAMPLE_TEX2D_LOD(name, uv, level) name.SampleLevel(sampler##name, uv, level)
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, other, uv) name.Sample(sampler##other, uv)
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(name, other, uv, level) name.SampleLevel(sampler##other, uv, level)
#define UNITY_SAMPLE_TEX2DARRAY UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEX2DARRAY_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEX3D UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEXCUBE UNITY_SAMPLE_TEX2D
#define UNITY_SAMPLE_TEXCUBE_LOD UNITY_SAMPLE_TEX2D_LOD
#define UNITY_SAMPLE_TEXCUBE_SAMPLER UNITY_SAMPLE_TEX2D_SAMPLER
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD UNITY_SAMPLE_TEX2D_SAMPLER_LOD

// Names from before Unity 5.4, which its editor replaces when it imports a shader.
#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject
#define _LightMatrix0 unity_WorldToLight
static const float4 unity_Scale = 1.0;
static const float4x4 UNITY_MATRIX_TEXTURE0 = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

// The light that the pass in hand is drawn for.
#ifdef UNITY_PASS_FORWARDADD
    float glintAddedLight;
    static const int glintPassLight = glintAddedLight;
#else
    static const int glintPassLight = 0;
#endif
#if defined(DIRECTIONAL)
    #define USING_DIRECTIONAL_LIGHT
#endif
static const float4 _WorldSpaceLightPos0 = glintLightPosition[glintPassLight];
static const float4 _LightColor0 = float4(glintLightColor[glintPassLight], 1.0);
static const float4 _LightShadowData = float4(0.0, 1.0, 0.0, 0.0);
static const float4 unity_LightShadowBias = 0.0;

// Every light is drawn for each pixel, so none is left for the vertices.
static const float4 unity_4LightPosX0 = 0.0, unity_4LightPosY0 = 0.0, unity_4LightPosZ0 = 0.0, unity_4LightAtten0 = 0.0;

// A pass whose LightMode is Vertex has the first eight lights, in view space.
#define GLINT_EIGHT_OF(function) {function(0), function(1), function(2), function(3), function(4), function(5), function(6), function(7)}
int glintAmongLights(int i) { return min(i, GLINT_LIGHT_COUNT - 1); }
float4 glintVertexLightPosition(int i) { return mul(unity_MatrixV, glintLightPosition[glintAmongLights(i)]); }
float4 glintVertexLightAxis(int i) { return mul(unity_MatrixV, float4(-glintLightAxis[glintAmongLights(i)].xyz, 0.0)); }

float4 glintVertexLightColor(int i) {
#ifdef GLINT_PASS_VERTEX
    return float4(glintLightColor[glintAmongLights(i)], 1.0) * (i < GLINT_LIGHT_COUNT);
#else
    return 0.0;
#endif
}

float4 glintVertexLightRange(int i) {
    int light = glintAmongLights(i);
    float radius = max(glintLightAxis[light].w, EPSILON);
    return float4(-1.0, 1.0, 25.0 / (radius * radius) * glintLightPosition[light].w, radius * radius);
}

static const float4 unity_LightPosition[8] = GLINT_EIGHT_OF(glintVertexLightPosition);
static const float4 unity_LightColor[8] = GLINT_EIGHT_OF(glintVertexLightColor);
static const float4 unity_LightAtten[8] = GLINT_EIGHT_OF(glintVertexLightRange);
static const float4 unity_SpotDirection[8] = GLINT_EIGHT_OF(glintVertexLightAxis);

float4 UnityObjectToClipPos(float3 position) {
    return mul(unity_MatrixVP, mul(unity_ObjectToWorld, float4(position, 1.0)));
}
