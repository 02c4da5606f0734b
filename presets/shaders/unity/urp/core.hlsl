// Stands for URP's Core.hlsl and what that includes: macros, spaces and the camera's textures.
#pragma once
#include "urp/maths.hlsl"

#define UNIVERSAL_PIPELINE_CORE_INCLUDED
#define SHADER_LIBRARY_VERSION_MAJOR 14
#define VERSION_GREATER_EQUAL(major, minor) (SHADER_LIBRARY_VERSION_MAJOR >= major)
#define VERSION_LOWER(major, minor) (SHADER_LIBRARY_VERSION_MAJOR < major)
#define SETUP_DEBUG_TEXTURE_DATA(...)
#define ZERO_INITIALIZE(type, name) name = (type)0;
#define FRONT_FACE_TYPE bool
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define VERTEXID_SEMANTIC SV_VertexID
#define IS_FRONT_VFACE(face, front, back) ((face) ? (front) : (back))

#define TEXTURE2D(name) Texture2D name
#define TEXTURECUBE(name) TextureCube name
#define TEXTURE2D_X TEXTURE2D
#define TEXTURE2D_HALF TEXTURE2D
#define TEXTURE2D_FLOAT TEXTURE2D
#define TEXTURE2D_X_HALF TEXTURE2D
#define TEXTURE2D_X_FLOAT TEXTURE2D
#define TEXTURE2D_ARRAY TEXTURE2D
#define TEXTURE3D TEXTURE2D
#define SAMPLER(name) SamplerState name
#define TEXTURE2D_PARAM(name, state) Texture2D name, SamplerState state
#define TEXTURECUBE_PARAM(name, state) TextureCube name, SamplerState state
#define TEXTURE2D_ARGS(name, state) name, state
#define TEXTURE2D_X_PARAM TEXTURE2D_PARAM
#define TEXTURE2D_X_ARGS TEXTURE2D_ARGS
#define TEXTURECUBE_ARGS TEXTURE2D_ARGS
#define SAMPLE_TEXTURE2D(name, state, uv) name.Sample(state, uv)
#define SAMPLE_TEXTURE2D_LOD(name, state, uv, level) name.SampleLevel(state, uv, level)
#define SAMPLE_TEXTURE2D_BIAS(name, state, uv, bias) name.SampleBias(state, uv, bias)
#define SAMPLE_TEXTURE2D_GRAD(name, state, uv, across, up) name.SampleGrad(state, uv, across, up)
#define SAMPLE_TEXTURE2D_ARRAY(name, state, uv, layer) name.Sample(state, uv)
#define SAMPLE_TEXTURE2D_X SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE2D_X_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_TEXTURE3D SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE3D_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_TEXTURECUBE SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURECUBE_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_TEXTURECUBE_BIAS SAMPLE_TEXTURE2D_BIAS
#define LOAD_TEXTURE2D(name, texel) name.Load(int3(texel, 0))
#define LOAD_TEXTURE2D_LOD(name, texel, level) name.Load(int3(texel, level))
#define LOAD_TEXTURE2D_X LOAD_TEXTURE2D
#define SAMPLE_DEPTH_TEXTURE(name, state, uv) name.Sample(state, uv).r
#define SAMPLE_DEPTH_TEXTURE_LOD(name, state, uv, level) name.SampleLevel(state, uv, level).r

SamplerState sampler_LinearClamp, sampler_LinearRepeat, sampler_PointClamp, sampler_PointRepeat;

static const float4 _MainLightPosition = glintLightPosition[0];
static const float4 _MainLightColor = float4(glintLightColor[0], 1.0);
static const float4 _AdditionalLightsCount = float4(GLINT_LIGHT_COUNT - 1, 0.0, 0.0, 0.0);
static const float4 unity_LightData = float4(0.0, GLINT_LIGHT_COUNT - 1, 1.0, 0.0);
static const float4 _GlossyEnvironmentColor = glintMeanAmbient;
static const float4 _ScaledScreenParams = _ScreenParams;
static const float4 _ScreenSize = float4(_ScreenParams.xy, 1.0 / _ScreenParams.xy);
static const float4 _ScaleBiasRt = float4(1.0, 0.0, 1.0, 1.0);
static const float4 _TimeParameters = float4(_Time.y, _SinTime.w, _CosTime.w, 0.0);

struct VertexPositionInputs { float3 positionWS; float3 positionVS; float4 positionCS; float4 positionNDC; };
struct VertexNormalInputs { float3 tangentWS; float3 bitangentWS; float3 normalWS; };

struct InputData {
    float3 positionWS;
    float4 positionCS;
    float3 normalWS;
    float3 viewDirectionWS;
    float4 shadowCoord;
    float fogCoord;
    float3 vertexLighting;
    float3 bakedGI;
    float2 normalizedScreenSpaceUV;
    float4 shadowMask;
    float3x3 tangentToWorld;
};

// Spaces.

float4x4 GetObjectToWorldMatrix() { return unity_ObjectToWorld; }
float4x4 GetWorldToObjectMatrix() { return unity_WorldToObject; }
float4x4 GetWorldToViewMatrix() { return unity_MatrixV; }
float4x4 GetViewToWorldMatrix() { return unity_MatrixInvV; }
float4x4 GetWorldToHClipMatrix() { return unity_MatrixVP; }
float4x4 GetViewToHClipMatrix() { return glstate_matrix_projection; }
float GetOddNegativeScale() { return unity_WorldTransformParams.w < 0.0 ? -1.0 : 1.0; }
float3 GetAbsolutePositionWS(float3 position) { return position; }
float3 GetCameraRelativePositionWS(float3 position) { return position; }

float3 TransformObjectToWorld(float3 position) { return mul(unity_ObjectToWorld, float4(position, 1.0)).xyz; }
float3 TransformWorldToObject(float3 position) { return mul(unity_WorldToObject, float4(position, 1.0)).xyz; }
float3 TransformWorldToView(float3 position) { return mul(unity_MatrixV, float4(position, 1.0)).xyz; }
float3 TransformViewToWorld(float3 position) { return mul(unity_MatrixInvV, float4(position, 1.0)).xyz; }
float4 TransformWorldToHClip(float3 position) { return mul(unity_MatrixVP, float4(position, 1.0)); }
float4 TransformWViewToHClip(float3 position) { return mul(glstate_matrix_projection, float4(position, 1.0)); }
float4 TransformObjectToHClip(float3 position) { return TransformWorldToHClip(TransformObjectToWorld(position)); }

float3 glintTurned(float3x3 turn, float3 v, bool isUnit) { return isUnit ? normalize(mul(turn, v)) : mul(turn, v); }
float3 TransformObjectToWorldDir(float3 v, bool isUnit = true) { return glintTurned(unity_ObjectToWorld, v, isUnit); }
float3 TransformWorldToObjectDir(float3 v, bool isUnit = true) { return glintTurned(unity_WorldToObject, v, isUnit); }
float3 TransformObjectToWorldNormal(float3 v, bool isUnit = true) { return glintTurned(transpose(unity_WorldToObject), v, isUnit); }
float3 TransformWorldToObjectNormal(float3 v, bool isUnit = true) { return glintTurned(transpose(unity_ObjectToWorld), v, isUnit); }
float3 TransformWorldToViewDir(float3 v, bool isUnit = false) { return glintTurned(unity_MatrixV, v, isUnit); }
float3 TransformWorldToViewNormal(float3 v, bool isUnit = false) { return glintTurned(unity_MatrixV, v, isUnit); }
float3 TransformViewToWorldDir(float3 v, bool isUnit = false) { return glintTurned(unity_MatrixInvV, v, isUnit); }
float3 TransformWorldToHClipDir(float3 v, bool isUnit = false) { return glintTurned(unity_MatrixVP, v, isUnit); }
float3 TransformTangentToWorld(float3 v, float3x3 frame, bool isUnit = false) { return glintTurned(transpose(frame), v, isUnit); }
float3 TransformWorldToTangentDir(float3 v, float3x3 frame, bool isUnit = false) { return glintTurned(frame, v, isUnit); }

// A frame need not be square, so the way back takes its inverse.
float3x3 glintCofactors(float3x3 m) { return float3x3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])); }

float3 glintOverVolume(float3 v, float3x3 frame, bool isUnit) {
    float volume = determinant(frame);
    return isUnit ? normalize(volume < 0.0 ? -v : v) : v / volume;
}

float3 TransformWorldToTangent(float3 v, float3x3 frame, bool isUnit = true) { return glintOverVolume(mul(glintCofactors(frame), v), frame, isUnit); }
float3 TransformTangentToWorldDir(float3 v, float3x3 frame, bool isUnit = false) { return glintOverVolume(mul(v, glintCofactors(frame)), frame, isUnit); }

float3x3 CreateTangentToWorld(float3 normal, float3 tangent, float side) {
    return float3x3(tangent, cross(normal, tangent) * side * GetOddNegativeScale(), normal);
}

VertexPositionInputs GetVertexPositionInputs(float3 position) {
    float3 world = TransformObjectToWorld(position);
    float4 clipPosition = TransformWorldToHClip(world);
    VertexPositionInputs inputs = {world, TransformWorldToView(world), clipPosition, ComputeScreenPos(clipPosition)};
    return inputs;
}

VertexNormalInputs GetVertexNormalInputs(float3 normal) {
    VertexNormalInputs inputs = {float3(1.0, 0.0, 0.0), float3(0.0, 1.0, 0.0), TransformObjectToWorldNormal(normal)};
    return inputs;
}

VertexNormalInputs GetVertexNormalInputs(float3 normal, float4 tangent) {
    float3x3 frame = CreateTangentToWorld(TransformObjectToWorldNormal(normal), TransformObjectToWorldDir(tangent.xyz), tangent.w);
    VertexNormalInputs inputs = {frame[0], frame[1], frame[2]};
    return inputs;
}

float3 NormalizeNormalPerVertex(float3 normal) { return normalize(normal); }
float3 NormalizeNormalPerPixel(float3 normal) { return normalize(normal); }

// The camera.

bool IsPerspectiveProjection() { return true; }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
float3 GetViewForwardDir() { return -unity_MatrixV[2].xyz; }
float3 GetWorldSpaceViewDir(float3 position) { return _WorldSpaceCameraPos - position; }
float3 GetWorldSpaceNormalizeViewDir(float3 position) { return normalize(_WorldSpaceCameraPos - position); }
float3 GetObjectSpaceNormalizeViewDir(float3 position) { return normalize(TransformWorldToObject(_WorldSpaceCameraPos) - position); }
float4 GetScaledScreenParams() { return _ScreenParams; }
float2 GetNormalizedScreenSpaceUV(float2 pixel) { return pixel / _ScreenParams.xy; }

// The tangent's W has the object's mirroring in it already.
float3 GetViewDirectionTangentSpace(float4 tangent, float3 normal, float3 view) {
    float3 across = tangent.w > 0.0 ? cross(normal, tangent.xyz) : cross(tangent.xyz, normal);
    return mul(float3x3(tangent.xyz, across, normal), view) / length(normal);
}

float2 ParallaxOffset1Step(float height, float depth, float3 view) { return glintParallax(height, depth, view); }

float2 ParallaxMapping(TEXTURE2D_PARAM(heights, state), float3 view, float depth, float2 uv) {
    return glintParallax(heights.Sample(state, uv).g, depth, view);
}

float Linear01Depth(float depth, float4 terms) { return 1.0 / (terms.x * depth + terms.y); }
float LinearEyeDepth(float depth, float4 terms) { return 1.0 / (terms.z * depth + terms.w); }
float LinearEyeDepth(float3 position, float4x4 view) { return abs(mul(view, float4(position, 1.0)).z); }
float4 ComputeClipSpacePosition(float2 uv, float depth) { return float4(2.0 * uv - 1.0, depth, 1.0); }

float3 ComputeWorldSpacePosition(float2 uv, float depth, float4x4 worldFromClip) {
    float4 position = mul(worldFromClip, ComputeClipSpacePosition(uv, depth));
    return position.xyz / position.w;
}

float3 ComputeViewSpacePosition(float2 uv, float depth, float4x4 viewFromClip) {
    return ComputeWorldSpacePosition(uv, depth, viewFromClip) * float3(1.0, 1.0, -1.0);
}

float LinearDepthToEyeDepth(float depth) { return lerp(_ProjectionParams.z, _ProjectionParams.y, depth); }

Texture2D _CameraDepthTexture, _CameraOpaqueTexture;
SamplerState sampler_CameraDepthTexture, sampler_CameraOpaqueTexture;
float SampleSceneDepth(float2 uv) { return _CameraDepthTexture.Sample(sampler_CameraDepthTexture, uv).r; }
float3 SampleSceneColor(float2 uv) { return _CameraOpaqueTexture.Sample(sampler_CameraOpaqueTexture, uv).rgb; }
float LoadSceneDepth(uint2 pixel) { return SampleSceneDepth((pixel + 0.5) / _ScreenParams.xy); }
float3 LoadSceneColor(uint2 pixel) { return SampleSceneColor((pixel + 0.5) / _ScreenParams.xy); }
#define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) SampleSceneDepth(uv)
#define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) SampleSceneColor(uv)
#define SHADERGRAPH_OBJECT_POSITION TransformObjectToWorld(0.0)

// Alpha.

void AlphaDiscard(float alpha, float cutoff, float offset = 0.0) {
#ifdef _ALPHATEST_ON
    clip(alpha - cutoff + offset);
#endif
}

bool IsSurfaceTypeTransparent(float surface) { return surface == 1.0; }
float OutputAlpha(float alpha, bool isTransparent = false) { return isTransparent ? alpha : 1.0; }

float3 AlphaModulate(float3 albedo, float alpha) {
#ifdef _ALPHAMODULATE_ON
    return lerp(1.0, albedo, alpha);
#else
    return albedo;
#endif
}

// Fog. Its factor is the visibility of linear fog, and for the others the density times the depth.

#define UNITY_Z_0_FAR_FROM_CLIPSPACE(z) glintDepthOfClipZ(z)

float ComputeFogFactorZ0ToFar(float depth) {
#if defined(FOG_LINEAR)
    return saturate(glintVisibility(depth));
#elif defined(FOG_EXP)
    return unity_FogParams.y * depth;
#elif defined(FOG_EXP2)
    return unity_FogParams.x * depth;
#else
    return 0.0;
#endif
}

float ComputeFogIntensity(float factor) {
#if defined(FOG_LINEAR)
    return factor;
#elif defined(FOG_EXP)
    return saturate(exp2(-factor));
#elif defined(FOG_EXP2)
    return saturate(exp2(-factor * factor));
#else
    return 0.0;
#endif
}

float ComputeFogFactor(float clipZ) { return ComputeFogFactorZ0ToFar(glintDepthOfClipZ(clipZ)); }
float InitializeInputDataFog(float4 position, float fromVertex) { return ComputeFogFactorZ0ToFar(-mul(unity_MatrixV, position).z); }

float3 MixFogColor(float3 color, float3 fog, float factor) {
#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
    return lerp(fog, color, ComputeFogIntensity(factor));
#else
    return color;
#endif
}

float3 MixFog(float3 color, float factor) { return MixFogColor(color, unity_FogColor.rgb, factor); }
