// The expressions for URP. sheet.hlsl declares their inputs, and ../../README.md describes an entry.
import { guarded, likeUrp14, mixedUp, sceneDensity, threeChannels, upwards, viewDepth } from './reasons.mjs';

const includes = [
    ...['Core', 'Lighting'].map(name => `universal/ShaderLibrary/${name}`),
    ...['Color', 'BSDF', 'ParallaxMapping', 'Random'].map(name => `core/ShaderLibrary/${name}`),
].map(name => `Packages/com.unity.render-pipelines.${name}.hlsl`);

const helpers = `
SurfaceData someSurface() {
    SurfaceData s = (SurfaceData)0;
    s.albedo = A.rgb; s.specular = B.rgb; s.metallic = a; s.smoothness = b; s.emission = 0.125 * C.bgr; s.occlusion = c; s.alpha = A.a;
    return s;
}
InputData someInput() {
    InputData data = (InputData)0;
    data.positionWS = P; data.normalWS = N; data.viewDirectionWS = V; data.bakedGI = 0.5 * C.rgb;
    return data;
}
BRDFData someBrdf() {
    BRDFData brdf;
    float alpha = A.a;
    InitializeBRDFData(A.rgb, a, B.rgb, b, alpha, brdf);
    return brdf;
}
Light someLight() {
    Light light = (Light)0;
    light.direction = L; light.color = 2.0 * C.rgb; light.distanceAttenuation = c; light.shadowAttenuation = B.a;
    return light;
}
float3x3 someFrame() { return float3x3(T, cross(N, T) * sign(P.x) + 0.25 * T, N); }`;

const since14 = entry => ({ ...typeof entry === 'string' ? { code: entry } : entry, since: 14 });
/** In URP 12 the given few differ, and with them most of the others. */
const changedIn14 = (entries, few) => [...entries.map(since14), ...few.map(code => ({ code, until: 12, differs: likeUrp14 }))];

const maths = [
    'float4(PI, TWO_PI, FOUR_PI, HALF_PI)', 'float4(INV_PI, INV_TWO_PI, INV_FOUR_PI, INV_HALF_PI)',
    'float4(FLT_EPS * 1e8, FLT_MIN * 1e38, FLT_MAX * 1e-30, LOG2_E)', '1e5 * float4(HALF_EPS, HALF_MIN, HALF_MIN_SQRT, HALF_MAX)',
    { code: 'log2(FLT_MIN)', differs: guarded },
    'Sq(P)', 'Pow4(P.x)', 'Min3(P, Q, N)', 'Max3(P, Q, N)', 'PositivePow(P, Q)', 'SafePositivePow(A.rgb, B.rgb)',
    'SafeNormalize(P * a)', 'SafeDiv(a, a < 0.5 ? a : 0.5 + b)', 'SafeSqrt(P.x)', 'Length2(P)', 'DegToRad(P.x)', 'RadToDeg(P.x)', 'Smoothstep01(a)',
    'RangeRemap(a, 1.5 + b, P.x)', 'LerpWhiteTo(a, b)', 'LerpWhiteTo(A.rgb, b)',
    'InterleavedGradientNoise(floor(8.0 * A.xy), (int)(3.0 * a))',
];

const colors = [
    'SRGBToLinear(2.0 * A)', 'SRGBToLinear(0.1 * A.rgb)', 'LinearToSRGB(2.0 * A)', 'LinearToSRGB(0.01 * A.rgb)', 'Gamma22ToLinear(A)',
    'LinearToGamma22(A)', 'Luminance(A.rgb)', 'RgbToHsv(A.rgb)', 'RgbToHsv(A.rrg)', 'RgbToHsv(A.rgg)', 'RgbToHsv(A.rgr)', 'RgbToHsv(A.rrr)',
    'HsvToRgb(A.rgb)', 'DecodeHDREnvironment(A, float4(5.0 * a, 1.0 + b, 0.0, step(0.5, c)))',
];

const normals = [
    'UnpackNormal(A).xy', 'UnpackNormal(float4(1.0, 0.5 + 0.5 * U.yzx))', { code: 'UnpackNormal(A).z', differs: threeChannels },
    'UnpackNormalScale(float4(1.0, 0.5 + 0.5 * U.yzx), 2.0 * a)', { code: 'UnpackNormalScale(A, 2.0 * a).z', differs: threeChannels },
    'UnpackNormalRGB(A, 2.0 * a)', 'UnpackNormalRGBNoScale(A)', 'UnpackNormalAG(A, 2.0 * a)', 'UnpackNormalmapRGorAG(A, 2.0 * a)',
    'BlendNormal(U, N)', 'BlendNormalRNM(U, N)', 'NormalizeNormalPerVertex(P)', 'NormalizeNormalPerPixel(P)',
    'ParallaxOffset1Step(a, b, 2.0 * U)', 'GetViewDirectionTangentSpace(float4(T, P.x), N * (0.5 + a), V)',
];

const lobes = [
    'PerceptualSmoothnessToPerceptualRoughness(a)', 'PerceptualRoughnessToRoughness(a)', 'RoughnessToPerceptualRoughness(a)',
    'PerceptualSmoothnessToRoughness(a)', 'PerceptualRoughnessToMipmapLevel(a)', 'ComputeDiffuseColor(A.rgb, a)', 'ComputeFresnel0(A.rgb, a, b)',
    'ClampNdotV(P.x)', 'F_Schlick(a, b, c)', 'F_Schlick(A.rgb, b, c)', 'F_Schlick(a, c)', 'F_Schlick(A.rgb, c)', 'D_GGX(a, b)',
    'V_SmithJointGGX(a, 0.01 + 0.99 * b, c)', 'DV_SmithJointGGX(a, b, 0.01 + 0.99 * c, d)', 'Lambert()', 'DisneyDiffuse(a, b, P.x / 2.0, d)', 'ShiftTangent(T, N, P.x)',
    'LightingLambert(A.rgb, L, N)', 'LightingSpecular(A.rgb, L, N, V, B, 1.0 + 60.0 * a)', 'ReflectivitySpecular(A.rgb)', 'OneMinusReflectivityMetallic(a)',
    'BoxProjectedCubemapDirection(T, P, float4(Q, a - 0.25), -2.0 - A, 2.0 + B)',
];

const spaces = [
    ...['ObjectToWorld', 'WorldToObject', 'WorldToView', 'WorldToHClip', 'ViewToHClip'].map(name => `mul(Get${name}Matrix(), float4(P, a))`),
    ...['ObjectToWorld', 'WorldToObject', 'WorldToView', 'WorldToHClip', 'WViewToHClip', 'ObjectToHClip'].map(name => `Transform${name}(P)`),
    ...['ObjectToWorldDir', 'WorldToObjectDir', 'ObjectToWorldNormal', 'WorldToObjectNormal', 'WorldToViewDir', 'WorldToHClipDir']
        .flatMap(name => [`Transform${name}(P)`, `Transform${name}(P, a < 0.5)`]),
    ...['mul(GetViewToWorldMatrix(), float4(P, a))', 'TransformViewToWorld(P)', 'TransformViewToWorldDir(P)', 'TransformWorldToViewNormal(P)',
        'TransformTangentToWorldDir(Q, someFrame())', 'TransformWorldToTangentDir(Q, someFrame())', 'TransformWorldToTangent(Q, someFrame(), a < 0.5)',
        'GetObjectSpaceNormalizeViewDir(P)'].map(since14),
    'TransformTangentToWorld(Q, someFrame())', 'TransformWorldToTangent(Q, someFrame())', 'mul(Q, CreateTangentToWorld(N, T, sign(P.x)))',
    'GetOddNegativeScale()', ...['WS', 'VS', 'CS', 'NDC'].map(space => `GetVertexPositionInputs(P).position${space}`),
    ...['tangent', 'bitangent', 'normal'].flatMap(axis => [`GetVertexNormalInputs(N).${axis}WS`, `GetVertexNormalInputs(N, float4(T, sign(P.x))).${axis}WS`]),
];

const camera = [
    'GetCameraPositionWS()', 'GetCurrentViewPosition()', 'GetViewForwardDir()', 'GetWorldSpaceViewDir(P)', 'GetWorldSpaceNormalizeViewDir(P)',
    'GetScaledScreenParams()', 'ComputeScreenPos(float4(P, 1.0 + a))', '1000.0 * Linear01Depth(a, _ZBufferParams)', 'LinearEyeDepth(a, _ZBufferParams)',
    'LinearEyeDepth(P, UNITY_MATRIX_V)', since14('LinearDepthToEyeDepth(a)'),
    { code: 'GetNormalizedScreenSpaceUV(256.0 * A.xy)', differs: upwards, equals: 'GetNormalizedScreenSpaceUV(256.0 * float2(A.x, 1.0 - A.y))' },
    ...['ComputeClipSpacePosition(UV, a)', 'ComputeWorldSpacePosition(UV, 0.01 + a, UNITY_MATRIX_I_VP)', 'ComputeViewSpacePosition(UV, 0.01 + a, UNITY_MATRIX_I_P)']
        .map(call => ({ code: call.replace('UV', 'A.xy'), differs: upwards, equals: call.replace('UV', 'float2(A.x, 1.0 - A.y)') })),
];

const lights = [
    'GetMainLight().direction', 'Light light = GetMainLight(); light.color * light.distanceAttenuation * light.shadowAttenuation',
    '(float)GetAdditionalLightsCount()', 'SampleSH(N)', 'SampleSHPixel(SampleSHVertex(N), N)',
    ...[0, 1].flatMap(i => [`GetAdditionalLight(${i}, P).direction`, `Light light = GetAdditionalLight(${i}, P); light.color * light.distanceAttenuation`]),
];

const models = [
    'BRDFData brdf = someBrdf(); float4(brdf.diffuse, brdf.reflectivity)', 'BRDFData brdf = someBrdf(); float4(brdf.specular, brdf.grazingTerm)',
    'BRDFData brdf = someBrdf(); float4(brdf.perceptualRoughness, brdf.roughness, brdf.normalizationTerm, brdf.roughness2MinusOne)',
    'DirectBRDFSpecular(someBrdf(), N, L, V)', 'DirectBRDF(someBrdf(), N, L, V)', 'DirectBDRF(someBrdf(), N, L, V, d < 0.5)',
    'EnvironmentBRDFSpecular(someBrdf(), c)', 'EnvironmentBRDF(someBrdf(), C.rgb, C.gbr, c)',
    'GlobalIllumination(someBrdf(), C.rgb, c, N, V)', 'GlobalIllumination(someBrdf(), C.rgb, c, P, N, V)',
    'LightingPhysicallyBased(someBrdf(), someLight(), N, V)', 'LightingPhysicallyBased(someBrdf(), someLight(), N, V, d < 0.5)',
    'LightingPhysicallyBased(someBrdf(), C.rgb, L, c, N, V)',
    {
        code: 'LightingPhysicallyBased(someBrdf(), C.rgb, L, c, N, V, d < 0.5)',
        differs: mixedUp,
        equals: 'Light light = someLight(); light.color = C.rgb; light.shadowAttenuation = 1.0; LightingPhysicallyBased(someBrdf(), light, N, V, d < 0.5)',
    },
    'UniversalFragmentPBR(someInput(), someSurface())', 'UniversalFragmentPBR(someInput(), A.rgb, a, B.rgb, b, c, C.rgb, d)',
    'CalculateBlinnPhong(someLight(), someInput(), someSurface())', 'UniversalFragmentBlinnPhong(someInput(), someSurface())',
    'UniversalFragmentBlinnPhong(someInput(), A.rgb, B, b, C.rgb, d, U)',
];

const others = [
    'UniversalFragmentBakedLit(someInput(), someSurface())', 'UniversalFragmentBakedLit(someInput(), A.rgb, a, U)',
    since14('AlphaModulate(A.rgb, a)'), since14('OutputAlpha(a, b < 0.5)'),
];

const thickened = mode => mode === 'exp' ? ' / sqrt(log(2.0))' : '';
const bakedAt = depth => `InputData data = someInput(); data.fogCoord = -(${depth}); UniversalFragmentBakedLit(data, someSurface())`;
const fog = mode => [
    mode === 'exp' ? { code: 'ComputeFogFactorZ0ToFar(12.0 * a)', differs: sceneDensity, equals: 'ComputeFogFactorZ0ToFar(12.0 * a / sqrt(log(2.0)))' }
        : 'ComputeFogFactorZ0ToFar(12.0 * a)',
    { code: 'ComputeFogFactor(TransformWorldToHClip(P).z)', differs: viewDepth },
    {
        code: 'InitializeInputDataFog(float4(P, 1.0), 0.0)',
        differs: viewDepth,
        equals: `ComputeFogFactorZ0ToFar(-TransformWorldToView(P).z${thickened(mode)})`,
    },
    'ComputeFogIntensity(a)', 'MixFog(A.rgb, a)', 'MixFogColor(A.rgb, B.rgb, a)',
    { code: bakedAt('12.0 * d'), differs: viewDepth, equals: bakedAt(`12.0 * d${thickened(mode)} + _ProjectionParams.y`) },
];

export const urpGroups = [
    { name: 'plain', entries: [...maths, ...colors, ...normals, ...lobes, ...spaces, ...camera] },
    { name: 'metallic', keywords: ['_ADDITIONAL_LIGHTS'], entries: [...lights, ...models, ...others] },
    { name: 'gamma', isGamma: true, keywords: ['_ADDITIONAL_LIGHTS'], entries: [...lights, ...models] },
    { name: 'specular', keywords: ['_SPECULAR_SETUP', '_SPECULAR_COLOR'], entries: changedIn14(models, ['someBrdf().diffuse']) },
    {
        name: 'premultiplied and matt',
        keywords: ['_ALPHAPREMULTIPLY_ON', '_ALPHAMODULATE_ON', '_SPECULARHIGHLIGHTS_OFF'],
        entries: changedIn14([...models, ...others], ['PBR', 'BlinnPhong', 'BakedLit'].map(model => `UniversalFragment${model}(someInput(), someSurface())`)),
    },
    ...['linear', 'exp', 'exp2'].map(mode => ({ name: `${mode} fog`, fog: mode, entries: fog(mode) })),
].map(group => ({ includes, helpers, ...group }));
