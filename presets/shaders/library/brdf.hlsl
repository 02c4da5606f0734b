// The parts of lighting models. Directions have length 1 and point away from the surface. nl, nv and nh are the
// cosines between the normal and the light, the view and the direction halfway between those. alpha is the
// roughness squared.

// A matt surface: Lambert, "Photometria" (1760).
float lambertDiffuse(float3 normal, float3 light) {
    return saturate(dot(normal, light));
}

// Light that reaches round the edge, for a wrap from 0 to 1: Green, "Real-Time Approximations to Subsurface Scattering" (2004).
float wrapDiffuse(float3 normal, float3 light, float wrap) {
    return saturate((dot(normal, light) + wrap) / (1.0 + wrap));
}

// A highlight around the mirror direction: Phong, "Illumination for Computer Generated Pictures" (1975).
float phongSpecular(float3 normal, float3 light, float3 view, float exponent) {
    return pow(saturate(dot(reflect(-light, normal), view)), exponent);
}

// A highlight around the halfway direction: Blinn, "Models of Light Reflection for Computer Synthesized Pictures" (1977).
float blinnSpecular(float3 normal, float3 light, float3 view, float exponent) {
    return pow(saturate(dot(normal, normalize(light + view))), exponent);
}

// D, the density of facets that face halfway: Walter et al., "Microfacet Models for Refraction through Rough Surfaces" (2007).
float ggxDistribution(float nh, float alpha) {
    float width = max(alpha, 0.002);
    float root = width / (saturate(1.0 - nh * nh) + nh * nh * width * width);
    return root * root / PI;
}

// V, which is G / (4 nl nv), height-correlated: Heitz, "Understanding the Masking-Shadowing Function" (2014).
float smithVisibility(float nl, float nv, float alpha) {
    float2 cosines = saturate(float2(nl, nv));
    return 0.5 / max(dot(cosines.yx, sqrt(lerp(cosines * cosines, 1.0, alpha * alpha))), 1e-5);
}

// F, the share that is reflected, from f0 head-on: Schlick, "An Inexpensive BRDF Model for Physically-based Rendering" (1994).
float3 schlickFresnel(float3 f0, float cosine) {
    float x = saturate(1.0 - cosine);
    return lerp(f0, 1.0, x * x * x * x * x);
}
