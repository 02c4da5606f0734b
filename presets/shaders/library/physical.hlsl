// The lobes of a physically based surface. Directions have length 1 and point away from the surface, and nv is the
// cosine between the normal and the view. A lobe is a BRDF times pi, to be multiplied by a light's colour and cosine.
// @group Lighting terms

// GGX's width for a roughness, kept wide enough for a light to show in a mirror.
float ggxAlpha(float roughness) {
    return max(roughness * roughness, 0.002);
}

// GGX (Walter et al. 2007) with height-correlated Smith masking (Heitz 2014), before Fresnel.
// @node GGX lobe: lobe = ggxLobe(s.normal, s.view, l.direction, 0.16)
float ggxLobe(float3 normal, float3 view, float3 toLight, float alpha) {
    float3 halfway = normalize(toLight + view);
    float nh = saturate(dot(normal, halfway));
    // The sine comes from a cross product: 1 - cos^2 would lose a tight highlight.
    float3 across = cross(normal, halfway);
    float a2 = alpha * alpha;
    float root = alpha / ((nh > 0.0 ? dot(across, across) : 1.0) + nh * nh * a2);
    float2 cosines = saturate(float2(dot(normal, toLight), dot(normal, view)));
    float masking = dot(cosines.yx, sqrt(cosines * cosines * (1.0 - a2) + a2));
    return root * root * 0.5 / max(masking, 1e-6);
}

// The same with one alpha along a grain and another across it: Burley, "Physically-Based Shading at Disney" (2012).
// @node Anisotropic GGX lobe: lobe = stretchedGgxLobe(s.normal, s.tangent, s.view, l.direction, float2(0.4, 0.1))
float stretchedGgxLobe(float3 normal, float3 grain, float3 view, float3 toLight, float2 alphas) {
    float3x3 frame = float3x3(grain, cross(normal, grain), normal);
    float3 v = mul(frame, view);
    float3 l = mul(frame, toLight);
    float3 stretch = float3(max(alphas, 0.002), 1.0);
    float3 h = normalize(v + l) / stretch;
    float spread = max(dot(h, h), 1.0);
    float masking = saturate(l.z) * length(v * stretch) + saturate(v.z) * length(l * stretch);
    return 0.5 / (stretch.x * stretch.y * spread * spread * max(masking, 1e-6));
}

// The share that is reflected, between its values head on and at a grazing angle: Schlick (1994).
float3 fresnelBetween(float3 headOn, float3 grazing, float cosine) {
    float t = 1.0 - saturate(cosine);
    return lerp(headOn, grazing, t * t * t * t * t);
}

// What a non-metal reflects head on, in air.
// @node IOR to reflectance: reflectance = iorReflectance(1.5)
float iorReflectance(float ior) {
    float root = (ior - 1.0) / (ior + 1.0);
    return root * root;
}

// Fits to the integrals of Karis's split sum (2013): x is ggxLobe's albedo, and y the mean of Schlick's weight in it.
float2 ggxSplitSum(float nv, float roughness) {
    float c = saturate(nv);
    float r = saturate(roughness);
    float alpha = ggxAlpha(r);
    float t = alpha / (c + alpha);
    float3 terms = float3(-0.05, 1.737, -2.049) + alpha * (float3(-0.965, 5.947, -3.759) + alpha * float3(9.243, -24.304, 17.74));
    float lost = t * (1.0 - t) * (terms.x + t * (terms.y + t * terms.z));
    float2 rough = float2(1.047, 1.332) + c * (float2(-2.339, 1.975) + c * float2(1.155, 4.767))
                 + r * (float2(-0.065, -2.311) + c * float2(0.514, 2.809) + r * float2(-0.261, 21.212));
    float s = 1.0 - c;
    return saturate(float2(1.0 - lost, (c * s * s * s * s * s + alpha * rough.x) / (c + alpha * rough.y)));
}

// The share of a sky that GGX reflects, over any number of bounces: Fdez-Aguera, "A Multiple-Scattering Microfacet Model" (2019).
float3 ggxAlbedo(float3 headOn, float3 grazing, float2 splitSum) {
    float3 average = saturate(lerp(headOn, grazing, 1.0 / 21.0));
    return splitSum.x * lerp(headOn, grazing, splitSum.y) / (1.0 - average * (1.0 - splitSum.x));
}

// The share of a sky that a metal of this colour reflects at the first bounce.
float3 metalAlbedo(float3 color, float2 splitSum) {
    return splitSum.x * lerp(color, 1.0, splitSum.y);
}

// What its later bounces add, once that is multiplied by its colour.
float3 metalBounces(float3 color, float2 splitSum) {
    return metalAlbedo(color, splitSum) * (1.0 - splitSum.x) / max(1.0 - saturate(color) * (1.0 - splitSum.x), 1e-4);
}

// The normal with which one look at the sky passes for a stretched reflection: McAuley, "Rendering the World of Far Cry 4" (2015).
float3 stretchedNormal(float3 normal, float3 grain, float3 view, float anisotropy, float roughness) {
    float3 groove = cross(normal, grain);
    float kept = 1.0 - anisotropy * (1.0 - roughness);
    return normalize(lerp(normalize(view - groove * dot(groove, view)), normal, kept * kept * kept * kept));
}
