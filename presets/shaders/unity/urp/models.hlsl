// The lighting of URP's Lit and Simple Lit.
#pragma once

#define kDielectricSpec float4(0.04, 0.04, 0.04, 0.96)
#define kDieletricSpec kDielectricSpec

float3 LightingLambert(float3 color, float3 toLight, float3 normal) { return color * saturate(dot(normal, toLight)); }

float3 LightingSpecular(float3 color, float3 toLight, float3 normal, float3 view, float4 specular, float exponent) {
    return color * specular.rgb * pow(saturate(dot(normal, normalize(toLight + view))), exponent);
}

// Every light is drawn for each pixel.
float3 VertexLighting(float3 position, float3 normal) { return 0.0; }

struct BRDFData {
    float3 albedo; float3 diffuse; float3 specular; float reflectivity; float perceptualRoughness; float roughness;
    float roughness2; float grazingTerm; float normalizationTerm; float roughness2MinusOne;
};

float ReflectivitySpecular(float3 specular) { return Max3(specular.r, specular.g, specular.b); }
float OneMinusReflectivityMetallic(float metallic) { return kDielectricSpec.a * (1.0 - metallic); }

void InitializeBRDFData(float3 albedo, float metallic, float3 specular, float smoothness, inout float alpha, out BRDFData brdf) {
#ifdef _SPECULAR_SETUP
    brdf.reflectivity = ReflectivitySpecular(specular);
    brdf.specular = specular;
#else
    brdf.reflectivity = 1.0 - OneMinusReflectivityMetallic(metallic);
    brdf.specular = lerp(kDielectricSpec.rgb, albedo, metallic);
#endif
    brdf.albedo = albedo;
    brdf.diffuse = albedo * (1.0 - brdf.reflectivity);
#ifdef _ALPHAPREMULTIPLY_ON
    brdf.diffuse *= alpha;
#endif
    brdf.perceptualRoughness = 1.0 - smoothness;
    brdf.roughness = max(Sq(brdf.perceptualRoughness), HALF_MIN_SQRT);
    brdf.roughness2 = Sq(brdf.roughness);
    brdf.roughness2MinusOne = brdf.roughness2 - 1.0;
    brdf.normalizationTerm = 4.0 * brdf.roughness + 2.0;
    brdf.grazingTerm = saturate(smoothness + brdf.reflectivity);
}

void InitializeBRDFData(inout SurfaceData surface, out BRDFData brdf) {
    InitializeBRDFData(surface.albedo, surface.metallic, surface.specular, surface.smoothness, surface.alpha, brdf);
}

// GGX, with visibility and Fresnel in one term: Zioma, "Optimizing PBR for Mobile", 2015.
float DirectBRDFSpecular(BRDFData brdf, float3 normal, float3 toLight, float3 view) {
    float3 halfway = normalize(toLight + view);
    float spread = Sq(saturate(dot(normal, halfway))) * brdf.roughness2MinusOne + 1.00001;
    return brdf.roughness2 / (Sq(spread) * max(Sq(saturate(dot(toLight, halfway))), 0.1) * brdf.normalizationTerm);
}

#ifdef _SPECULARHIGHLIGHTS_OFF
    #define GLINT_IS_MATT true
#else
    #define GLINT_IS_MATT false
#endif

float3 DirectBDRF(BRDFData brdf, float3 normal, float3 toLight, float3 view, bool isMatt = GLINT_IS_MATT) {
    return brdf.diffuse + brdf.specular * (isMatt ? 0.0 : DirectBRDFSpecular(brdf, normal, toLight, view));
}

float3 DirectBRDF(BRDFData brdf, float3 normal, float3 toLight, float3 view) { return DirectBDRF(brdf, normal, toLight, view); }

float3 EnvironmentBRDFSpecular(BRDFData brdf, float fresnel) {
    return lerp(brdf.specular, brdf.grazingTerm, fresnel) / (1.0 + brdf.roughness2);
}

float3 EnvironmentBRDF(BRDFData brdf, float3 irradiance, float3 reflection, float fresnel) {
    return irradiance * brdf.diffuse + reflection * EnvironmentBRDFSpecular(brdf, fresnel);
}

float3 GlobalIllumination(BRDFData brdf, float3 irradiance, float occlusion, float3 normal, float3 view) {
    float3 reflection = GlossyEnvironmentReflection(reflect(-view, normal), brdf.perceptualRoughness, 1.0);
    return occlusion * EnvironmentBRDF(brdf, irradiance, reflection, Pow4(1.0 - saturate(dot(normal, view))));
}

float3 GlobalIllumination(BRDFData brdf, float3 irradiance, float occlusion, float3 position, float3 normal, float3 view) {
    return GlobalIllumination(brdf, irradiance, occlusion, normal, view);
}

float3 LightingPhysicallyBased(BRDFData brdf, float3 color, float3 toLight, float attenuation, float3 normal, float3 view, bool isMatt = false) {
    return DirectBDRF(brdf, normal, toLight, view, isMatt || GLINT_IS_MATT) * attenuation * LightingLambert(color, toLight, normal);
}

float3 LightingPhysicallyBased(BRDFData brdf, Light light, float3 normal, float3 view, bool isMatt = false) {
    return LightingPhysicallyBased(brdf, light.color, light.direction, light.distanceAttenuation * light.shadowAttenuation, normal, view, isMatt);
}

float4 UniversalFragmentPBR(InputData data, SurfaceData surface) {
    BRDFData brdf;
    InitializeBRDFData(surface, brdf);
    float3 color = GlobalIllumination(brdf, data.bakedGI, min(surface.occlusion, 1.0), data.normalWS, data.viewDirectionWS);
    color += LightingPhysicallyBased(brdf, GetMainLight(data.shadowCoord), data.normalWS, data.viewDirectionWS);
#ifdef _ADDITIONAL_LIGHTS
    for (int i = 0; i < GLINT_LIGHT_COUNT - 1; i++)
        color += LightingPhysicallyBased(brdf, GetAdditionalLight(i, data.positionWS, 1.0), data.normalWS, data.viewDirectionWS);
#endif
    return float4(color + surface.emission, surface.alpha);
}

float4 UniversalFragmentPBR(InputData data, float3 albedo, float metallic, float3 specular, float smoothness, float occlusion,
                            float3 emission, float alpha) {
    SurfaceData surface = {albedo, specular, metallic, smoothness, float3(0.0, 0.0, 1.0), emission, occlusion, alpha, 0.0, 1.0};
    return UniversalFragmentPBR(data, surface);
}

float4 UniversalFragmentUnlit(InputData data, float3 color, float alpha) { return float4(color, alpha); }
float4 UniversalFragmentUnlit(InputData data, SurfaceData surface) { return float4(surface.albedo + surface.emission, surface.alpha); }

// Baked Lit's fog coordinate is the Z in view space.
float3 glintBakedFog(float3 color, InputData data) { return MixFog(color, ComputeFogFactorZ0ToFar(max(-data.fogCoord, 0.0))); }

float4 UniversalFragmentBakedLit(InputData data, SurfaceData surface) {
    return float4(glintBakedFog(surface.albedo * data.bakedGI * min(surface.occlusion, 1.0) + surface.emission, data), surface.alpha);
}

float4 UniversalFragmentBakedLit(InputData data, float3 color, float alpha, float3 normal) {
    return float4(glintBakedFog(color * data.bakedGI, data), alpha);
}

float3 CalculateBlinnPhong(Light light, InputData data, SurfaceData surface) {
    float3 arriving = light.color * light.distanceAttenuation * light.shadowAttenuation;
    float3 color = surface.albedo * LightingLambert(arriving, light.direction, data.normalWS);
#ifdef _ALPHAPREMULTIPLY_ON
    color *= surface.alpha;
#endif
#if defined(_SPECGLOSSMAP) || defined(_SPECULAR_COLOR)
    color += LightingSpecular(arriving, light.direction, data.normalWS, data.viewDirectionWS, float4(surface.specular, 1.0),
                              exp2(10.0 * surface.smoothness + 1.0));
#endif
    return color;
}

float4 UniversalFragmentBlinnPhong(InputData data, SurfaceData surface) {
    float3 color = data.bakedGI * surface.albedo * min(surface.occlusion, 1.0);
    color += CalculateBlinnPhong(GetMainLight(data.shadowCoord), data, surface);
#ifdef _ADDITIONAL_LIGHTS
    for (int i = 0; i < GLINT_LIGHT_COUNT - 1; i++)
        color += CalculateBlinnPhong(GetAdditionalLight(i, data.positionWS, 1.0), data, surface);
#endif
    return float4(color + surface.emission, surface.alpha);
}

float4 UniversalFragmentBlinnPhong(InputData data, float3 albedo, float4 specular, float smoothness, float3 emission, float alpha,
                                   float3 normal = float3(0.0, 0.0, 1.0)) {
    SurfaceData surface = {albedo, specular.rgb, 0.0, smoothness, normal, emission, 1.0, alpha, 0.0, 1.0};
    return UniversalFragmentBlinnPhong(data, surface);
}
