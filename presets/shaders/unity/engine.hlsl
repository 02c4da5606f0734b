// What both of Unity's pipelines give a shader. Unity's world is Glint's with X mirrored. Depth is reversed, as on
// Direct3D, Metal and Vulkan, and Y runs up the screen and every texture.

#define SHADER_API_D3D11 1
#define SHADER_API_DESKTOP 1
#define SHADER_STAGE_VERTEX 1
#define SHADER_STAGE_FRAGMENT 1
#define UNITY_COMPILER_HLSL 1
#define UNITY_REVERSED_Z 1
#define UNITY_NEAR_CLIP_VALUE 1.0
#define UNITY_RAW_FAR_CLIP_VALUE 0.0
#ifdef _CLUSTER_LIGHT_LOOP
    #define UNITY_VERSION 60010000
#else
    #define UNITY_VERSION 202230
#endif

#define CBUFFER_START(name)
#define CBUFFER_END
#define UNITY_BRANCH
#define UNITY_FLATTEN
#define UNITY_LOOP
#define UNITY_UNROLL
#define UNITY_UNROLLX(count)
#define UNITY_FASTOPT
#define TRANSFORM_TEX(uv, name) ((uv.xy) * name##_ST.xy + name##_ST.zw)

// Each mesh is drawn by itself, for one eye.
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(input, output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_BUFFER_END(name)
#define UNITY_INSTANCING_CBUFFER_START(name)
#define UNITY_INSTANCING_CBUFFER_END
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
#define UNITY_ACCESS_INSTANCED_PROP(buffer, name) name
#define UnityStereoTransformScreenSpaceTex(uv) (uv)
static const int unity_StereoEyeIndex = 0;
static const uint unity_InstanceID = 0;

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_I_P unity_MatrixInvP
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_I_VP unity_MatrixInvVP
#define UNITY_MATRIX_MV unity_MatrixMV
#define UNITY_MATRIX_MVP unity_MatrixMVP
#define UNITY_MATRIX_T_MV unity_MatrixTMV
#define UNITY_MATRIX_IT_MV unity_MatrixITMV
static const float4x4 unity_MatrixMV = mul(unity_MatrixV, unity_ObjectToWorld);
static const float4x4 unity_MatrixMVP = mul(unity_MatrixVP, unity_ObjectToWorld);
static const float4x4 unity_MatrixTMV = transpose(unity_MatrixMV);
static const float4x4 unity_MatrixITMV = transpose(mul(unity_WorldToObject, unity_MatrixInvV));

static const float4 _SinTime = sin(_Time.y * float4(0.125, 0.25, 0.5, 1.0));
static const float4 _CosTime = cos(_Time.y * float4(0.125, 0.25, 0.5, 1.0));
static const float4 unity_DeltaTime = float4(1.0 / 60.0, 60.0, 1.0 / 60.0, 60.0);
static const float4 unity_OrthoParams = float4(1.0 / unity_CameraProjection[0].x, 1.0 / unity_CameraProjection[1].y, 0.0, 0.0);
static const float4 unity_LODFade = float4(1.0, 1.0, 0.0, 0.0);

// Nothing is baked.
static const float4 unity_LightmapST = float4(1.0, 1.0, 0.0, 0.0);
static const float4 unity_DynamicLightmapST = float4(1.0, 1.0, 0.0, 0.0);
static const float4 unity_ProbesOcclusion = 1.0;
Texture2D unity_Lightmap;
Texture2D unity_LightmapInd;
Texture2D unity_ShadowMask;
float4 glintNothing(float2 place, float level) { return 0.0; }

float glintTunedNumber; // in place of an exponent that the code spells out

// As a GPU fills a shorter vector up.
float4 glintPadded(float v) { return float4(v, 0.0, 0.0, 1.0); }
float4 glintPadded(float2 v) { return float4(v, 0.0, 1.0); }
float4 glintPadded(float3 v) { return float4(v, 1.0); }
float4 glintPadded(float4 v) { return v; }

float3 glintToLight(int i, float3 position) {
    return normalize(glintLightPosition[i].xyz - position * glintLightPosition[i].w);
}

// The laws are in the order of Falloff.
float glintFalloff(int i, float reach) {
    float d = max(reach, EPSILON);
    float x = d / max(glintLightAxis[i].w, EPSILON);
    float law = glintLightShape[i].z;
    if (law == 0.0) return softFalloff(x);
    if (law == 1.0) return exponentialFalloff(x);
    if (law == 2.0) return linearFalloff(x);
    if (law == 3.0) return directxFalloff(x, glintLightTerms[i]);
    if (law == 4.0) return unityFalloff(x);
    if (law == 5.0) return urpFalloff(x, d);
    return 1.0;
}

float glintAttenuation(int i, float3 position) {
    return glintFalloff(i, distance(glintLightPosition[i].xyz, position))
           * spotCone(glintToLight(i, position), glintLightAxis[i].xyz, glintLightShape[i].xy);
}

// The ambient light and the sky.
float3 glintIrradiance(float3 normal) { return hostIrradiance(glintMirrored(normal)); }

float3 glintReflection(float3 direction, float roughness) {
#ifdef GLINT_HAS_SKY
    return hostReflection(glintMirrored(direction), roughness);
#else
    return 0.0;
#endif
}

static const float4 unity_AmbientSky = float4(glintIrradiance(float3(0.0, 1.0, 0.0)), 1.0);
static const float4 unity_AmbientGround = float4(glintIrradiance(float3(0.0, -1.0, 0.0)), 1.0);
static const float4 unity_AmbientEquator =
    float4((glintIrradiance(float3(1.0, 0.0, 0.0)) + glintIrradiance(float3(-1.0, 0.0, 0.0))
            + glintIrradiance(float3(0.0, 0.0, 1.0)) + glintIrradiance(float3(0.0, 0.0, -1.0))) / 4.0, 1.0);
static const float4 glintMeanAmbient = (unity_AmbientSky + unity_AmbientGround + 4.0 * unity_AmbientEquator) / 6.0;
static const float4 glstate_lightmodel_ambient = glintMeanAmbient / 2.0;
#define UNITY_LIGHTMODEL_AMBIENT glintMeanAmbient

// For code that sums the spherical harmonics itself: the constant and linear bands.
float4 glintHarmonics(float3 channel) {
    float3 x = glintIrradiance(float3(1.0, 0.0, 0.0)) - glintIrradiance(float3(-1.0, 0.0, 0.0));
    float3 z = glintIrradiance(float3(0.0, 0.0, 1.0)) - glintIrradiance(float3(0.0, 0.0, -1.0));
    float3 y = unity_AmbientSky.rgb - unity_AmbientGround.rgb;
    return float4(mul(float3x3(x, y, z), channel) / 2.0, dot(glintMeanAmbient.rgb, channel));
}
static const float4 unity_SHAr = glintHarmonics(float3(1.0, 0.0, 0.0));
static const float4 unity_SHAg = glintHarmonics(float3(0.0, 1.0, 0.0));
static const float4 unity_SHAb = glintHarmonics(float3(0.0, 0.0, 1.0));
static const float4 unity_SHBr = 0.0, unity_SHBg = 0.0, unity_SHBb = 0.0, unity_SHC = 0.0;

// The reflection probe is the sky. A roughness r lies at its level 6 r (1.7 - 0.7 r).
#define UNITY_SPECCUBE_LOD_STEPS 6
TextureCube unity_SpecCube0;
TextureCube unity_SpecCube1;
SamplerState samplerunity_SpecCube0;
static const float4 unity_SpecCube0_HDR = float4(1.0, 1.0, 0.0, 0.0);
static const float4 unity_SpecCube1_HDR = unity_SpecCube0_HDR;
static const float4 unity_SpecCube0_ProbePosition = 0.0, unity_SpecCube1_ProbePosition = 0.0;
static const float4 unity_SpecCube0_BoxMin = float4(-1e6, -1e6, -1e6, 1.0), unity_SpecCube1_BoxMin = unity_SpecCube0_BoxMin;
static const float4 unity_SpecCube0_BoxMax = float4(1e6, 1e6, 1e6, 1.0), unity_SpecCube1_BoxMax = unity_SpecCube0_BoxMax;

float glintProbeLevel(float roughness) { return 6.0 * roughness * (1.7 - 0.7 * roughness); }

float4 glintProbe(float3 direction, float level) {
    return float4(glintReflection(direction, (1.7 - sqrt(2.89 - 2.8 * saturate(level / 6.0))) / 1.4), 1.0);
}

// The pictures of what has been drawn.
float glintRowsUp; // -1 where a picture's first row is its top one

float2 glintInPicture(float2 place) { return float2(place.x, 0.5 + glintRowsUp * (place.y - 0.5)); }

#ifdef GLINT_SEES_BEHIND
    float4 glintBehind(float2 place, float level) {
        return float4(behindScale * tex2Dlod(behindPicture, float4(glintInPicture(place), 0.0, 0.0)).rgb, 1.0);
    }
#else
    float4 glintBehind(float2 place, float level) { return float4(0.0, 0.0, 0.0, 1.0); }
#endif

#ifdef GLINT_SEES_DEPTH
    sampler2D depthPicture;

    float4 glintDepth(float2 place, float level) {
        return float4(1.0 - tex2Dlod(depthPicture, float4(glintInPicture(place), 0.0, 0.0)).r, 0.0, 0.0, 1.0);
    }
#else
    float4 glintDepth(float2 place, float level) { return float4(0.0, 0.0, 0.0, 1.0); }
#endif

// Unity's importer moves a normal map's X into its alpha.
float4 glintImportedNormal(float4 texel) { return float4(1.0, texel.gbr); }

// Z is the map's own, since Glint works it out when it reads an image that has none.
float3 UnpackNormal(float4 texel) { return float3(texel.r * texel.a, texel.gb) * 2.0 - 1.0; }

float3 glintWithSlopes(float2 slopes) { return float3(slopes, sqrt(1.0 - saturate(dot(slopes, slopes)))); }

// How much of a surface shows through the fog, at a depth along the view axis.
float glintVisibility(float depth) {
#if defined(FOG_LINEAR)
    return depth * unity_FogParams.z + unity_FogParams.w;
#elif defined(FOG_EXP)
    return exp2(-unity_FogParams.y * depth);
#elif defined(FOG_EXP2)
    return exp2(-unity_FogParams.x * depth * unity_FogParams.x * depth);
#else
    return 1.0;
#endif
}

// The depth along the view axis of a Z in clip space.
float glintDepthOfClipZ(float z) { return lerp(_ProjectionParams.z, _ProjectionParams.y, z / _ProjectionParams.y); }

float4 ComputeScreenPos(float4 clipPosition) {
    return float4((clipPosition.xy + clipPosition.w) / 2.0, clipPosition.zw);
}

// Heights from 0 to 1, of which a half is level, as a shift of the UVs.
float2 glintParallax(float height, float depth, float3 view) {
    float3 unit = normalize(view);
    return (height - 0.5) * depth * unit.xy / (unit.z + 0.42);
}

// Where a ray from inside a box leaves it, as seen from a probe.
float3 glintBoxProjected(float3 direction, float3 position, float4 probe, float3 low, float3 high) {
    if (probe.w <= 0.0)
        return direction;
    float3 reach = ((direction > 0.0 ? high : low) - position) / direction;
    return position - probe.xyz + direction * min(reach.x, min(reach.y, reach.z));
}
