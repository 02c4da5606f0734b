// The parts of lighting models. Directions have length 1 and point away from the surface. nl, nv and nh are the
// cosines between the normal and the light, the view and the direction halfway between those. alpha is the
// roughness squared.
// @group Lighting terms

// A matt surface: Lambert, "Photometria" (1760).
// @node Lambert: lambert = lambertDiffuse(s.normal, l.direction)
float lambertDiffuse(float3 normal, float3 light) {
    return saturate(dot(normal, light));
}

// Light that reaches round the edge, for a wrap from 0 to 1: Green, "Real-Time Approximations to Subsurface Scattering" (2004).
// @node Wrapped diffuse: wrapped = wrapDiffuse(s.normal, l.direction, 0.5)
float wrapDiffuse(float3 normal, float3 light, float wrap) {
    return saturate((dot(normal, light) + wrap) / (1.0 + wrap));
}

// A highlight around the mirror direction: Phong, "Illumination for Computer Generated Pictures" (1975).
// @node Phong highlight: highlight = phongSpecular(s.normal, l.direction, s.view, 16.0)
float phongSpecular(float3 normal, float3 light, float3 view, float exponent) {
    return pow(saturate(dot(reflect(-light, normal), view)), exponent);
}

// A highlight around the halfway direction: Blinn, "Models of Light Reflection for Computer Synthesized Pictures" (1977).
// @node Blinn highlight: highlight = blinnSpecular(s.normal, l.direction, s.view, 32.0)
float blinnSpecular(float3 normal, float3 light, float3 view, float exponent) {
    return pow(saturate(dot(normal, normalize(light + view))), exponent);
}

// D, the density of facets that face halfway: Walter et al., "Microfacet Models for Refraction through Rough Surfaces" (2007).
// @node GGX distribution: distribution = ggxDistribution(1.0, 0.25)
float ggxDistribution(float nh, float alpha) {
    float width = max(alpha, 0.002);
    float root = width / (saturate(1.0 - nh * nh) + nh * nh * width * width);
    return root * root / PI;
}

// V, which is G / (4 nl nv), height-correlated: Heitz, "Understanding the Masking-Shadowing Function" (2014).
// @node Smith visibility: visibility = smithVisibility(1.0, 1.0, 0.25)
float smithVisibility(float nl, float nv, float alpha) {
    float2 cosines = saturate(float2(nl, nv));
    return 0.5 / max(dot(cosines.yx, sqrt(lerp(cosines * cosines, 1.0, alpha * alpha))), 1e-5);
}

// F, the share that is reflected, from f0 head-on: Schlick, "An Inexpensive BRDF Model for Physically-based Rendering" (1994).
// @node Schlick reflectance: reflectance = schlickFresnel(float3(0.04, 0.04, 0.04), dot(s.normal, s.view))
float3 schlickFresnel(float3 f0, float cosine) {
    float x = saturate(1.0 - cosine);
    return lerp(f0, 1.0, x * x * x * x * x);
}

// The highlight of a physically based surface that reflects f0 head-on, to be multiplied by a light's colour.
// @node GGX highlight: highlight = ggxSpecular(s.normal, l.direction, s.view, 0.4, float3(0.04, 0.04, 0.04))
float3 ggxSpecular(float3 normal, float3 light, float3 view, float roughness, float3 f0) {
    float3 halfway = normalize(light + view);
    float alpha = roughness * roughness;
    float nl = saturate(dot(normal, light));
    float lobe = ggxDistribution(saturate(dot(normal, halfway)), alpha) * smithVisibility(nl, dot(normal, view), alpha);
    return PI * nl * lobe * schlickFresnel(f0, dot(light, halfway));
}

// A rim: 0 where the surface faces the eye, and 1 at its edge. A higher power keeps it closer to the edge.
// @node Fresnel: rim = fresnelRim(s.normal, s.view, 3.0)
float fresnelRim(float3 normal, float3 view, float power) {
    return pow(1.0 - saturate(dot(normal, view)), power);
}
