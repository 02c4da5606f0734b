#ifndef FORWARD_INCLUDED
#define FORWARD_INCLUDED
#include "Lighting.cginc"
#include "AutoLight.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _Color;
float _Gloss;

struct v2f {
    float4 pos : SV_POSITION;
    float2 uv : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float3 place : TEXCOORD2;
    SHADOW_COORDS(3)
    UNITY_FOG_COORDS(4)
};

v2f vert(appdata_base v) {
    v2f o;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
    o.normal = UnityObjectToWorldNormal(v.normal);
    o.place = mul(unity_ObjectToWorld, v.vertex);
    TRANSFER_SHADOW(o)
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

fixed4 frag(v2f i) : SV_Target {
    float3 n = normalize(i.normal);
    float3 l = normalize(UnityWorldSpaceLightDir(i.place));
    float3 h = normalize(l + normalize(UnityWorldSpaceViewDir(i.place)));
    float3 albedo = tex2D(_MainTex, i.uv) * _Color;
    UNITY_LIGHT_ATTENUATION(atten, i, i.place);
    fixed4 c = fixed4((albedo + _SpecColor * pow(saturate(dot(n, h)), _Gloss)) * _LightColor0 * atten * saturate(dot(n, l)), 1);
#ifdef UNITY_PASS_FORWARDBASE
    c.rgb += albedo * ShadeSH9(float4(n, 1));
#endif
    UNITY_APPLY_FOG(i.fogCoord, c);
    return c;
}
#endif
