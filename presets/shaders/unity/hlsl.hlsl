// The built-in functions of HLSL that the effect language lacks.

#define GLINT_FOR_EACH_SIZE(declare) declare(float) declare(float2) declare(float3) declare(float4)
#define GLINT_FUNCTIONS_OF(T) \
    bool any(T x) { return dot(abs(x), (T)1.0) > 0.0; } \
    bool all(T x) { return dot((T)(x == 0.0), (T)1.0) == 0.0; } \
    T mad(T a, T b, T c) { return a * b + c; } \
    T ldexp(T x, T exponent) { return x * exp2(exponent); } \
    T isnan(T x) { return 0.0; } \
    T isinf(T x) { return abs(x) > 3.4e38; } \
    T isfinite(T x) { return abs(x) <= 3.4e38; } \
    T ddx_fine(T x) { return ddx(x); } \
    T ddy_fine(T x) { return ddy(x); } \
    T ddx_coarse(T x) { return ddx(x); } \
    T ddy_coarse(T x) { return ddy(x); } \
    T faceforward(T normal, T incident, T reference) { return -normal * sign(dot(incident, reference)); } \
    T modf(T x, out T whole) { whole = trunc(x); return x - whole; } \
    void sincos(T x, out T sine, out T cosine) { sine = sin(x); cosine = cos(x); }
GLINT_FOR_EACH_SIZE(GLINT_FUNCTIONS_OF)

float determinant(float2x2 m) { return m[0].x * m[1].y - m[0].y * m[1].x; }
float determinant(float3x3 m) { return dot(m[0], cross(m[1], m[2])); }

float determinant(float4x4 m) {
    return dot(m[0], float4(determinant(float3x3(m[1].yzw, m[2].yzw, m[3].yzw)), -determinant(float3x3(m[1].xzw, m[2].xzw, m[3].xzw)),
                            determinant(float3x3(m[1].xyw, m[2].xyw, m[3].xyw)), -determinant(float3x3(m[1].xyz, m[2].xyz, m[3].xyz))));
}

float4 lit(float nl, float nh, float exponent) {
    return float4(1.0, max(nl, 0.0), nl < 0.0 || nh < 0.0 ? 0.0 : pow(nh, exponent), 1.0);
}

float4 tex1D(sampler2D image, float place) { return tex2D(image, float2(place, 0.5)); }
float4 tex2Dproj(sampler2D image, float4 place) { return tex2D(image, place.xy / place.w); }
float4 tex2Dproj(sampler2D image, float3 place) { return tex2D(image, place.xy / place.z); }

// Glint has no volumes, so a 3D texture reads as its default.
float4 tex3D(sampler2D image, float3 place) { return tex2D(image, place.xy); }
float4 tex3Dlod(sampler2D image, float4 place) { return tex2Dlod(image, place); }
