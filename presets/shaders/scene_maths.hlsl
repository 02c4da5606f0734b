// The laws that do not depend on the effect. In a falloff, d is the distance and x is d over the light's radius.

// No distance, radius or denominator is smaller.
static const float EPSILON = 1e-4;

// The radius is no cut-off: a quarter of the light remains there.
float softFalloff(float x) {
    return 1.0 / ((1.0 + x) * (1.0 + x));
}

// As in the XNA Game Studio Creator's Guide.
float exponentialFalloff(float x) {
    return exp(-x);
}

// Gamestudio's.
float linearFalloff(float x) {
    return max(1.0 - x, 0.0);
}

// Direct3D's fixed-function law with its constant, linear and quadratic terms, cut off as Gamestudio does.
float directxFalloff(float x, float3 c) {
    return x < 1.3 ? 1.0 / max(c.x + c.y * x + c.z * x * x, EPSILON) : 0.0;
}

// The curve in the falloff texture of Unity's built-in pipeline.
float unityFalloff(float x) {
    return saturate((1.0 - x * x) / 0.36) / (1.0 + 25.0 * x * x);
}

// Inverse square, eased to nothing at the radius: Unity's URP, and Godot with attenuation 2.
float urpFalloff(float x, float d) {
    float window = saturate(1.0 - x * x * x * x);
    return window * window / max(d * d, EPSILON);
}

// The cone holds the cosines of the inner and the outer half-angle.
float spotCone(float3 toLight, float3 axis, float2 cone) {
    float t = saturate((dot(-toLight, axis) - cone.y) / max(cone.x - cone.y, EPSILON));
    return t * t;
}

// Each fog law gives the visibility, from 1 (clear) to 0, at a depth along the view axis.

// A step at the start, unless the end lies beyond it.
float linearFog(float depth, float start, float end) {
    return end > start ? saturate((end - depth) / (end - start)) : float(depth < start);
}

float expFog(float depth, float density) {
    return exp(min(-density * depth, 40.0));
}

float exp2Fog(float depth, float density) {
    float thickness = density * depth;
    return exp(-thickness * thickness);
}

// The sky towards a direction's Y. With blur 0 it is as a mirror shows it; with 1, as a matt surface gathers it.
float3 skyGradient(float up, float blur, float3 zenith, float3 horizon, float3 ground) {
    float3 above = lerp(horizon, zenith, lerp(sqrt(saturate(up)), 0.55 + 0.25 * up, blur));
    float width = lerp(0.015, 1.0, blur);
    return lerp(ground, above, smoothstep(-width, width, up));
}

// The exact curve of IEC 61966-2-1, for values from 0 to 1.
float3 encodeSrgb(float3 c) {
    float3 curved = 1.055 * pow(c, 1.0 / 2.4) - 0.055;
    return lerp(curved, 12.92 * c, step(c, 0.0031308));
}
