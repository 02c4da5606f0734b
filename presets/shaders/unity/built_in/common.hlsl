// Stands for UnityCG.cginc.
#pragma once
#include "HLSLSupport.cginc"

#define UNITY_CG_INCLUDED
#define UNITY_PI 3.14159265359
#define UNITY_TWO_PI 6.28318530718
#define UNITY_FOUR_PI 12.5663706144
#define UNITY_HALF_PI 1.57079632679
#define UNITY_INV_PI 0.318309886184
#define UNITY_INV_TWO_PI 0.159154943092
#define UNITY_INV_FOUR_PI 0.0795774715459
#define UNITY_INV_HALF_PI 0.636619772368
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0
#define UNITY_SHOULD_SAMPLE_SH defined(UNITY_PASS_FORWARDBASE)

#ifdef UNITY_COLORSPACE_GAMMA
    static const float4 unity_ColorSpaceGrey = 0.5;
    static const float4 unity_ColorSpaceDouble = 2.0;
    static const float4 unity_ColorSpaceDielectricSpec = float4(0.220916301.xxx, 0.779083699);
    static const float4 unity_ColorSpaceLuminance = float4(0.22, 0.707, 0.071, 0.0);
#else
    static const float4 unity_ColorSpaceGrey = float4(0.214041144.xxx, 0.5);
    static const float4 unity_ColorSpaceDouble = float4(4.5947938.xxx, 2.0);
    static const float4 unity_ColorSpaceDielectricSpec = float4(0.04.xxx, 0.96);
    static const float4 unity_ColorSpaceLuminance = float4(0.0396819152, 0.45802179, 0.00609653955, 1.0);
#endif

bool IsGammaSpace() { return unity_ColorSpaceLuminance.a == 0.0; }

struct appdata_base { float4 vertex : POSITION; float3 normal : NORMAL; float4 texcoord : TEXCOORD0; };
struct appdata_tan { float4 vertex : POSITION; float4 tangent : TANGENT; float3 normal : NORMAL; float4 texcoord : TEXCOORD0; };
struct appdata_img { float4 vertex : POSITION; float2 texcoord : TEXCOORD0; };
struct v2f_img { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };

struct appdata_full {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    float4 texcoord1 : TEXCOORD1;
    float4 texcoord2 : TEXCOORD2;
    float4 texcoord3 : TEXCOORD3;
    float4 color : COLOR;
};

v2f_img vert_img(appdata_img v) {
    v2f_img o = {UnityObjectToClipPos(v.vertex), v.texcoord};
    return o;
}

// Spaces.

float4 UnityWorldToClipPos(float3 position) { return mul(unity_MatrixVP, float4(position, 1.0)); }
float4 UnityViewToClipPos(float3 position) { return mul(glstate_matrix_projection, float4(position, 1.0)); }
float3 UnityWorldToViewPos(float3 position) { return mul(unity_MatrixV, float4(position, 1.0)).xyz; }
float3 UnityObjectToViewPos(float3 position) { return UnityWorldToViewPos(mul(unity_ObjectToWorld, float4(position, 1.0)).xyz); }
float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul((float3x3)unity_ObjectToWorld, direction)); }
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul((float3x3)unity_WorldToObject, direction)); }
float3 UnityObjectToWorldNormal(float3 normal) { return normalize(mul(normal, (float3x3)unity_WorldToObject)); }
float2 TransformViewToProjection(float2 v) { return mul((float2x2)glstate_matrix_projection, v); }
float3 TransformViewToProjection(float3 v) { return mul((float3x3)glstate_matrix_projection, v); }

// None of these directions is normalised.
float3 UnityWorldSpaceLightDir(float3 position) { return _WorldSpaceLightPos0.xyz - position * _WorldSpaceLightPos0.w; }
float3 UnityWorldSpaceViewDir(float3 position) { return _WorldSpaceCameraPos - position; }
float3 WorldSpaceLightDir(float4 position) { return UnityWorldSpaceLightDir(mul(unity_ObjectToWorld, position).xyz); }
float3 WorldSpaceViewDir(float4 position) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, position).xyz); }
float3 ObjSpaceViewDir(float4 position) { return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1.0)).xyz - position.xyz; }

float3 ObjSpaceLightDir(float4 position) {
    return mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz - position.xyz * _WorldSpaceLightPos0.w;
}

#define SCALED_NORMAL v.normal
#define TRANSFORM_UV(set) v.texcoord.xy
#define TANGENT_SPACE_ROTATION \
    float3 binormal = cross(normalize(v.normal), normalize(v.tangent.xyz)) * v.tangent.w; \
    float3x3 rotation = float3x3(v.tangent.xyz, binormal, v.normal)

float2 MultiplyUV(float4x4 transform, float2 uv) { return mul(transform, float4(uv, 0.0, 0.0)).xy; }

// The screen and its depth.

float4 ComputeGrabScreenPos(float4 clipPosition) { return ComputeScreenPos(clipPosition); }
float4 ComputeNonStereoScreenPos(float4 clipPosition) { return ComputeScreenPos(clipPosition); }
float2 UnityStereoScreenSpaceUVAdjust(float2 uv, float4 tiling) { return uv * tiling.xy + tiling.zw; }
float2 TransformStereoScreenSpaceTex(float2 uv, float w) { return uv; }
float Linear01Depth(float depth) { return 1.0 / (_ZBufferParams.x * depth + _ZBufferParams.y); }
float LinearEyeDepth(float depth) { return 1.0 / (_ZBufferParams.z * depth + _ZBufferParams.w); }

float4 UnityPixelSnap(float4 clipPosition) {
    float2 scale = _ScreenParams.xy / 2.0 / clipPosition.w;
    return float4(round(clipPosition.xy * scale) / scale, clipPosition.zw);
}

#define DECODE_EYEDEPTH(depth) LinearEyeDepth(depth)
#define COMPUTE_EYEDEPTH(target) target = -UnityObjectToViewPos(v.vertex).z
#define COMPUTE_DEPTH_01 (-UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal))
#define UNITY_TRANSFER_DEPTH(target)
#define UNITY_OUTPUT_DEPTH(depth) return 0

// Colours.

float Luminance(float3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
float LinearRgbToLuminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.072175)); }
float3 GammaToLinearSpace(float3 c) { return ((0.305306011 * c + 0.682171111) * c + 0.012522878) * c; }
float3 LinearToGammaSpace(float3 c) { return max(1.055 * pow(max(c, 0.0), 1.0 / 2.4) - 0.055, 0.0); }
float GammaToLinearSpaceExact(float c) { return c <= 0.04045 ? c / 12.92 : c < 1.0 ? pow((c + 0.055) / 1.055, 2.4) : pow(c, 2.2); }
float LinearToGammaSpaceExact(float c) { return c < 1.0 ? encodeSrgb(max(c, 0.0)).r : pow(c, 1.0 / 2.2); }
float3 DecodeLightmap(float4 texel) { return texel.rgb; }

float3 DecodeHDR(float4 texel, float4 decoding) {
    float alpha = lerp(1.0, texel.a, decoding.w);
    return texel.rgb * decoding.x * (IsGammaSpace() ? alpha : pow(alpha, decoding.y));
}

// A number from 0 to 1 in several channels of 8 bits.
float4 EncodeFloatRGBA(float number) {
    float4 digits = frac(number * float4(1.0, 255.0, 65025.0, 16581375.0));
    return digits - digits.yzww / 255.0;
}
float2 EncodeFloatRG(float number) { return float2(EncodeFloatRGBA(number).x, frac(255.0 * number)); }
float DecodeFloatRGBA(float4 digits) { return dot(digits, 1.0 / float4(1.0, 255.0, 65025.0, 16581375.0)); }
float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255.0; }

// Normals, by stereographic projection.
float2 EncodeViewNormalStereo(float3 normal) { return 0.5 + normal.xy / (normal.z + 1.0) / (2.0 * 1.7777); }

float3 DecodeViewNormalStereo(float4 texel) {
    float3 onPlane = float3(1.7777 * (2.0 * texel.xy - 1.0), 1.0);
    return 2.0 * onPlane / dot(onPlane, onPlane) - float3(0.0, 0.0, 1.0);
}

float4 EncodeDepthNormal(float depth, float3 normal) { return float4(EncodeViewNormalStereo(normal), EncodeFloatRG(depth)); }

void DecodeDepthNormal(float4 texel, out float depth, out float3 normal) {
    depth = DecodeFloatRG(texel.zw);
    normal = DecodeViewNormalStereo(texel);
}

float3 UnpackNormalDXT5nm(float4 texel) { return glintWithSlopes(texel.ag * 2.0 - 1.0); }
float3 UnpackNormalmapRGorAG(float4 texel) { return glintWithSlopes(UnpackNormal(texel).xy); }
float3 UnpackNormalWithScale(float4 texel, float scale) { return glintWithSlopes(UnpackNormal(texel).xy * scale); }
float2 ParallaxOffset(float height, float depth, float3 view) { return glintParallax(height, depth, view); }

// Light.

float3 glintAmbientOfPass(float3 normal) {
#if defined(UNITY_PASS_FORWARDADD) || defined(GLINT_NO_AMBIENT)
    return 0.0;
#else
    return glintIrradiance(normal);
#endif
}

float3 ShadeSH9(float4 normal) { return any(normal.xyz) ? glintAmbientOfPass(normal.xyz) : glintMeanAmbient.rgb; }
float3 SHEvalLinearL2(float4 normal) { return 0.0; }
float3 ShadeSH12Order(float4 normal) { return ShadeSH9(normal); }
float3 ShadeSH3Order(float4 normal) { return 0.0; }

// Linear in either colour space, so that LinearToGammaSpace gives ShadeSH9 back.
float3 SHEvalLinearL0L1(float4 normal) { return IsGammaSpace() ? pow((ShadeSH9(normal) + 0.055) / 1.055, 2.4) : ShadeSH9(normal); }

float3 Shade4PointLights(float4 xs, float4 ys, float4 zs, float3 color0, float3 color1, float3 color2, float3 color3,
                         float4 falloffs, float3 position, float3 normal) {
    float4 x = xs - position.x, y = ys - position.y, z = zs - position.z;
    float4 squared = max(x * x + y * y + z * z, 1e-6);
    float4 shares = max((x * normal.x + y * normal.y + z * normal.z) * rsqrt(squared), 0.0) / (1.0 + squared * falloffs);
    return shares.x * color0 + shares.y * color1 + shares.z * color2 + shares.w * color3;
}

float3 ShadeVertexLightsFull(float4 vertex, float3 normal, int count, bool hasSpots) {
    float3 sum = glintMeanAmbient.rgb;
#ifdef GLINT_PASS_VERTEX
    float3 position = mul(unity_ObjectToWorld, float4(vertex.xyz, 1.0)).xyz;
    for (int i = 0; i < GLINT_LIGHT_COUNT; i++) {
        float facing = max(dot(UnityObjectToWorldNormal(normal), glintToLight(i, position)), 0.0);
        sum += glintLightColor[i] * glintAttenuation(i, position) * facing * (i < count);
    }
#endif
    return sum;
}

float3 ShadeVertexLights(float4 vertex, float3 normal) { return ShadeVertexLightsFull(vertex, normal, 4, false); }

// Casting shadows. Glint's shadow maps need no bias from the code.
float4 UnityClipSpaceShadowCasterPos(float3 position, float3 normal) { return UnityObjectToClipPos(position); }
float4 UnityApplyLinearShadowBias(float4 clipPosition) { return clipPosition; }
#define V2F_SHADOW_CASTER_NOPOS
#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define TRANSFER_SHADOW_CASTER_NOPOS(o, target) target = UnityObjectToClipPos(v.vertex);
#define TRANSFER_SHADOW_CASTER(o) o.pos = UnityObjectToClipPos(v.vertex);
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET TRANSFER_SHADOW_CASTER
#define SHADOW_CASTER_FRAGMENT(i) return 0;
#define UNITY_APPLY_DITHER_CROSSFADE(place)

// Fog.
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(z) glintDepthOfClipZ(z)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = glintVisibility(depth)
#define UNITY_CALC_FOG_FACTOR(z) UNITY_CALC_FOG_FACTOR_RAW(glintDepthOfClipZ(z))
#define UNITY_FOG_LERP_COLOR(color, fog, factor) color.rgb = lerp((fog).rgb, (color).rgb, saturate(factor))
#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
    #define UNITY_FOG_COORDS(index) float fogCoord : TEXCOORD##index;
    #define UNITY_TRANSFER_FOG(o, clipPosition) o.fogCoord.x = (clipPosition).w
    #define UNITY_APPLY_FOG_COLOR(depth, color, fog) UNITY_FOG_LERP_COLOR(color, fog, glintVisibility((depth).x))
#else
    #define UNITY_FOG_COORDS(index)
    #define UNITY_TRANSFER_FOG(o, clipPosition)
    #define UNITY_APPLY_FOG_COLOR(depth, color, fog)
#endif
#define UNITY_FOG_COORDS_PACKED(index, type) type fogCoord : TEXCOORD##index;
#ifdef UNITY_PASS_FORWARDADD
    #define UNITY_APPLY_FOG(depth, color) UNITY_APPLY_FOG_COLOR(depth, color, float4(0.0, 0.0, 0.0, 0.0))
#else
    #define UNITY_APPLY_FOG(depth, color) UNITY_APPLY_FOG_COLOR(depth, color, unity_FogColor)
#endif

// From UnityUI.cginc.
float3 UIGammaToLinear(float3 color) { return GammaToLinearSpace(color); }
float UnityGet2DClipping(float2 position, float4 rectangle) { return all(position >= rectangle.xy && position <= rectangle.zw); }
