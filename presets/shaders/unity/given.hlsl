// What Glint gives a Unity shader that it draws.

float4x4 unity_ObjectToWorld;
float4x4 unity_WorldToObject;
float4 unity_WorldTransformParams; // w is -1 where the object is mirrored
float4x4 unity_MatrixV;
float4x4 unity_MatrixInvV;
float4x4 unity_MatrixVP;
float4x4 unity_MatrixInvVP;
float4x4 unity_MatrixInvP;
float4x4 glstate_matrix_projection;
float4x4 unity_CameraProjection; // into OpenGL's clip space
float4x4 unity_CameraInvProjection;
float4x4 unity_CameraToWorld; // with Z forwards
float4x4 unity_WorldToCamera;
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams; // 1, near, far, 1 / far
float4 _ScreenParams;     // width, height, 1 + 1 / width, 1 + 1 / height
float4 _ZBufferParams;
float4 _Time; // seconds / 20, seconds, 2 * seconds, 3 * seconds
float4 unity_FogColor;
float4 unity_FogParams; // density / sqrt(ln 2), density / ln 2, -1 / (end - start), end / (end - start)

// The lights. The first is the main one, which is black if the scene has no directional light.
float4 glintLightPosition[GLINT_LIGHT_COUNT]; // with w = 0, the way to a directional light
float3 glintLightColor[GLINT_LIGHT_COUNT];    // times the intensity
float4 glintLightAxis[GLINT_LIGHT_COUNT];     // the way the light travels, and its radius
float4 glintLightShape[GLINT_LIGHT_COUNT];    // cosines of the inner and outer half-angles, its falloff, its shadow map
float3 glintLightTerms[GLINT_LIGHT_COUNT];    // constant, linear, quadratic

float3 glintMirrored(float3 v) { return float3(-v.x, v.y, v.z); }

// Where the vertex or pixel in hand is, in Glint's world.
static float3 glintPosition;
static float3 glintNormal;

#ifdef GLINT_HAS_SHADOWS
    float lightShare(int caster, float3 position, float3 normal);

    float glintShadow(int i, float3 position) {
        if (glintLightShape[i].w < 0.0)
            return 1.0;
        return lightShare(int(glintLightShape[i].w), glintMirrored(position), glintNormal);
    }
#else
    float glintShadow(int i, float3 position) { return 1.0; }
#endif
