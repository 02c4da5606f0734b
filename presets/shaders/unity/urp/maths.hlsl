// Stands for the plain maths of Unity's core render pipeline package: numbers, colours, packing and lobes.
#pragma once

#define PI 3.14159265358979
#define TWO_PI 6.28318530717959
#define FOUR_PI 12.5663706143592
#define HALF_PI 1.5707963267949
#define INV_PI 0.318309886183791
#define INV_TWO_PI 0.159154943091895
#define INV_FOUR_PI 0.0795774715459477
#define INV_HALF_PI 0.636619772367581
#define LOG2_E 1.44269504088896
#define FLT_EPS 5.960464478e-8
#define FLT_MIN 1.175494351e-38
#define FLT_MAX 3.402823e38
#define FLT_INF FLT_MAX
#define HALF_EPS 4.8828125e-4
#define HALF_MIN 6.103515625e-5
#define HALF_MIN_SQRT 0.0078125
#define HALF_MAX 65504.0
#define REAL_EPS FLT_EPS
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX

#define GLINT_URP_MATHS_OF(T) \
    T Sq(T x) { return x * x; } \
    T Pow4(T x) { return x * x * x * x; } \
    T Min3(T a, T b, T c) { return min(a, min(b, c)); } \
    T Max3(T a, T b, T c) { return max(a, max(b, c)); } \
    T PositivePow(T x, T power) { return pow(abs(x), power); } \
    T SafePositivePow(T x, T power) { return pow(max(abs(x), FLT_EPS), power); } \
    T SRGBToLinear(T c) { return glintKeepingAlpha(c, lerp(pow(abs(c + 0.055) / 1.055, 2.4), c / 12.92, step(c, 0.04045))); } \
    T LinearToSRGB(T c) { return glintKeepingAlpha(c, lerp(1.055 * pow(abs(c), 1.0 / 2.4) - 0.055, 12.92 * c, step(c, 0.0031308))); } \
    T Gamma22ToLinear(T c) { return glintKeepingAlpha(c, pow(abs(c), 2.2)); } \
    T LinearToGamma22(T c) { return glintKeepingAlpha(c, pow(abs(c), 1.0 / 2.2)); }
float glintKeepingAlpha(float was, float now) { return now; }
float2 glintKeepingAlpha(float2 was, float2 now) { return now; }
float3 glintKeepingAlpha(float3 was, float3 now) { return now; }
float4 glintKeepingAlpha(float4 was, float4 now) { return float4(now.rgb, was.a); }
GLINT_FOR_EACH_SIZE(GLINT_URP_MATHS_OF)

float3 SafeNormalize(float3 v) { return normalize(v); }
float SafeDiv(float a, float b) { return a == b ? 1.0 : a / b; }
float SafeSqrt(float x) { return sqrt(max(x, 0.0)); }
float Length2(float3 v) { return dot(v, v); }
float DegToRad(float angle) { return radians(angle); }
float RadToDeg(float angle) { return degrees(angle); }
float Smoothstep01(float x) { return x * x * (3.0 - 2.0 * x); }
float Remap(float from, float to, float newFrom, float newTo, float x) { return lerp(newFrom, newTo, (x - from) / (to - from)); }
float RangeRemap(float from, float to, float x) { return saturate((x - from) / (to - from)); }
float LerpWhiteTo(float to, float share) { return lerp(1.0, to, share); }
float3 LerpWhiteTo(float3 to, float share) { return lerp(1.0, to, share); }

// Jimenez 2014.
float InterleavedGradientNoise(float2 pixel, int frame) {
    return frac(52.9829189 * frac(dot(pixel + frame * float2(2.083, 4.867), float2(0.06711056, 0.00583715))));
}

float Luminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.072175)); }

float3 RgbToHsv(float3 c) {
    float most = Max3(c.r, c.g, c.b);
    float range = most - Min3(c.r, c.g, c.b);
    float3 hues = float3(0.0, 2.0, 4.0) + (c.gbr - c.brg) / (range + 1e-4 / 6.0);
    return float3(frac((most == c.r ? hues.r : most == c.g ? hues.g : hues.b) / 6.0), range / (most + 1e-4), most);
}

float3 HsvToRgb(float3 c) {
    float3 pure = saturate(abs(6.0 * frac(c.x + float3(1.0, 2.0 / 3.0, 1.0 / 3.0)) - 3.0) - 1.0);
    return c.z * lerp(1.0, pure, c.y);
}

float3 DecodeHDREnvironment(float4 texel, float4 decoding) {
    return texel.rgb * decoding.x * pow(max(lerp(1.0, texel.a, decoding.w), 0.0), decoding.y);
}

// Normal maps. A scale leaves Z as it was.
float3 UnpackNormalScale(float4 texel, float scale) { return UnpackNormal(texel) * float3(scale, scale, 1.0); }
float3 UnpackNormalRGB(float4 texel, float scale = 1.0) { return (2.0 * texel.rgb - 1.0) * float3(scale, scale, 1.0); }
float3 UnpackNormalRGBNoScale(float4 texel) { return UnpackNormalRGB(texel); }
float3 UnpackNormalAG(float4 texel, float scale = 1.0) { return glintWithSlopes(2.0 * texel.ag - 1.0) * float3(scale, scale, 1.0); }
float3 UnpackNormalmapRGorAG(float4 texel, float scale = 1.0) { return UnpackNormalAG(texel * float4(1.0, 1.0, 1.0, texel.r), scale); }
float3 BlendNormal(float3 a, float3 b) { return normalize(b.z * a + a.z * float3(b.xy, 0.0)); }

// Barré-Brisebois and Hill 2012.
float3 BlendNormalRNM(float3 base, float3 detail) {
    float3 t = base + float3(0.0, 0.0, 1.0);
    float3 u = detail * float3(-1.0, -1.0, 1.0);
    return t * dot(t, u) / t.z - u;
}

float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1.0 - smoothness; }
float PerceptualRoughnessToRoughness(float perceptual) { return perceptual * perceptual; }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float PerceptualSmoothnessToRoughness(float smoothness) { return Sq(1.0 - smoothness); }
float PerceptualRoughnessToMipmapLevel(float perceptual) { return glintProbeLevel(perceptual); }
float3 ComputeDiffuseColor(float3 base, float metallic) { return base * (1.0 - metallic); }
float3 ComputeFresnel0(float3 base, float metallic, float dielectric) { return lerp(dielectric, base, metallic); }
float ClampNdotV(float nv) { return max(nv, 1e-4); }

// Schlick 1994.
float F_Schlick(float headOn, float grazing, float cosine) { return lerp(headOn, grazing, Pow4(1.0 - cosine) * (1.0 - cosine)); }
float3 F_Schlick(float3 headOn, float grazing, float cosine) { return lerp(headOn, grazing, Pow4(1.0 - cosine) * (1.0 - cosine)); }
float F_Schlick(float headOn, float cosine) { return F_Schlick(headOn, 1.0, cosine); }
float3 F_Schlick(float3 headOn, float cosine) { return F_Schlick(headOn, 1.0, cosine); }

// Walter et al. 2007, and Heitz 2014.
float D_GGX(float nh, float roughness) { return INV_PI * SafeDiv(Sq(roughness), Sq(1.0 - nh * (nh - nh * Sq(roughness)))); }

float V_SmithJointGGX(float nl, float nv, float roughness) {
    float squared = Sq(roughness);
    return 0.5 / max(nl * sqrt(lerp(Sq(nv), 1.0, squared)) + nv * sqrt(lerp(Sq(nl), 1.0, squared)), FLT_MIN);
}

// Unlike D_GGX, this gives a perfect mirror no highlight.
float DV_SmithJointGGX(float nh, float nl, float nv, float roughness) {
    return roughness == 0.0 ? 0.0 : D_GGX(nh, roughness) * V_SmithJointGGX(nl, nv, roughness);
}

float Lambert() { return INV_PI; }

// Burley 2012.
float DisneyDiffuse(float nv, float nl, float lv, float perceptual) {
    float grazing = 0.5 + perceptual * (1.0 + lv);
    return INV_PI / 1.03571 * F_Schlick(1.0, grazing, nl) * F_Schlick(1.0, grazing, nv);
}

// For hair: Kajiya and Kay 1989, as Scheuermann 2004 shifts it.
float3 ShiftTangent(float3 tangent, float3 normal, float shift) { return normalize(tangent + normal * shift); }
