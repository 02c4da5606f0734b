#include "tests/support/effect_samples.h"

#include <QRandomGenerator>
#include <QRegularExpression>

namespace glint::test {
namespace {

class Generator
{
public:
    explicit Generator(quint32 seed) : m_random(seed) {}

    /// Fills in a pattern's holes: "$3" with a float3, "$i" with an int, "$b" with a condition, "$m" with a matrix
    /// and "$s" with a statement.
    QString fill(QString pattern, int depth)
    {
        for (qsizetype hole = 0; (hole = pattern.indexOf('$')) >= 0;) {
            const QStringList &forms = (depth > 0 ? branches() : leaves())[pattern[hole + 1]];
            pattern.replace(hole, 2, fill(forms[m_random.bounded(int(forms.size()))], depth - 1));
        }
        return pattern;
    }

private:
    static const QMap<QChar, QStringList> &leaves()
    {
        static const QMap<QChar, QStringList> forms{
            {'1', {"_A", "input", "0.37f", "-.6", "2", "_V.w", "TABLE[1]"}},
            {'2', {"_V.xy", "_V.ab", "half2(0.2, -0.7)", "sample.zx"}},
            {'3', {"_V.xyz", "sample", "fixed3(0.3, _A, 1)", "_A.xxx"}},
            {'i', {"3", "-2", "count", "(int)_V.y"}},
            {'b', {"_A > 0.5", "true", "count == 2", "_V.x <= -3"}},
            {'m', {"TURN", "float2x2(_V.xy, _V.zw)", "float2x2(_A, 1, -0.5, 0.25)"}},
            {'s', {"input += 0.125;", "sample.yz = sample.zy;", "count++;"}}};
        return forms;
    }

    // No form adds brackets of its own accord, so the operators' precedence decides.
    static const QMap<QChar, QStringList> &branches()
    {
        static const QMap<QChar, QStringList> forms{
            {'1',
             {"$1 + $1", "$1 - ($1)", "($1) * ($1)", "-($1)", "($1) / (2.0 + abs($1))", "dot($3, $3) * 0.1",
              "(float)($i)", "(($b) ? $1 : $1)", "sin($1)", "pow(saturate($1) + 0.1, 1.5)", "lerp($1, $1, 0.3)",
              "length($2)", "TABLE[count + $i]", "mix($1)", "($3).y", "sqrt(1 + abs($1))", "($m)[1].x"}},
            {'2',
             {"$2 + $1", "mul($m, $2)", "mul($2, $m)", "float2($1, $i)", "min($2, $1)", "($3).zy", "cos($2)"}},
            {'3',
             {"$3 - $3", "($3) * sin($1)", "float3($2, $1)", "cross($3, _V.xyz)", "clamp($3, -1, 1)",
              "(float3)($1)", "reflect($3, normalize(_V.xyz))", "max($1, $3)", "smoothstep(-2, 2, $3)",
              "(_V.xyz > 0.3 ? $3 : $3)", "(_V * sin($1)).wzy"}},
            {'i', {"$i + $i", "($i) * 2", "abs($i) / 2", "(($i) % 3)", "max($i, $i)", "(int)($b)"}},
            {'b', {"$b && $b", "$b || $b", "!($b)", "($i) < ($i)", "any(_V > $i)", "($b) != ($b)"}},
            {'m', {"transpose($m)", "mul($m, TURN)", "($m) * 0.5", "($m + $m)"}},
            {'s',
             {"input = sin($1);", "sample = 0.5 * sample + sin($3);", "sample.xz *= cos($2);", "count = ($i) % 5;",
              "if ($b) { $s } else { $s }", "for (int i = 0; i < 3; i++) { $s }", "{ float input = 0.25; $s }",
              "swap(input, sample.y);", "{ int n = 1; while (n < 5) { n *= 2; input += 0.01 * n; } }"}}};
        return forms;
    }

    QRandomGenerator m_random;
};

} // namespace

QString withLighting(const QString &body, const QString &before)
{
    return before + "\nvoid lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {\n" + body
           + "\n}\n";
}

const QList<Habit> &hlslHabits()
{
    static const QList<Habit> habits{
        {"a scalar spreads", "diffuse = 2;", {2, 2, 2}},
        {"a longer vector is cut", "diffuse = float4(1, 2, 3, 4) * float3(2, 2, 2);", {2, 4, 6}},
        {"ints divide as ints", "diffuse = float3(7 / 2, 7 / 2.0f, -7 % 4);", {3, 3.5, -3}},
        {"half and fixed", "half3 a = fixed3(1, 2, 3); min16float b = 1.h; diffuse = a.zyx * b;", {3, 2, 1}},
        {"swizzled numbers", "diffuse = 1.xxx + 0.5.rrr + 2u;", {3.5, 3.5, 3.5}},
        {"powers", "diffuse = float3(pow(0.0, 0.0), pow(-3.0, 2), pow(-2.0, 3));", {1, 9, -8}},
        {"powers by a property",
         "diffuse = float3(pow(-0.5, _E), pow(-2.0, _E + 1), pow(-4.0, _E / 4) + pow(-2.0, -_E / 2));",
         {0.25, -8, -0.5},
         R"(Properties { _E ("", Float) = 2 })"},
        {"powers by a vector",
         "diffuse = pow(float3(-3, -3, 0) * _BumpScale, float3(2, 3, 0)) + pow(-_BumpScale, _Color.rgb * 0);",
         {10, -26, 2}},
        {"powers by a constant or a counter",
         "diffuse.x = pow(-2.0, N); for (int i = 0; i < 4; i++) diffuse.y += pow(-2.0, i);",
         {-8, -5, 0},
         "static const int N = 3;"},
        {"a base that turns negative",
         "float a = saturate(_E), b = a, c = a; a -= 3; flip(b); c = c * -3; diffuse = float3(f(1) + f(a), pow(b, _E), pow(c, _E));",
         {5, 1, 9},
         R"(Properties { _E ("", Float) = 2 } void flip(inout float x) { x = -x; } float f(float x) { return pow(x, _E); })"},
        {"a vector's power", "diffuse = pow(float3(1, 4, 9), .5f);", {1, 2, 3}},
        {"a zero vector", "diffuse = normalize(float3(0, 0, 0)) + 1;", {1, 1, 1}},
        {"outside the domain",
         "diffuse = float3(sqrt(-_BumpScale), acos(1.5 * _BumpScale), saturate(log(_BumpScale - 2)));",
         {0, 0, 0}},
        {"fmod keeps the sign", "diffuse = fmod(float3(-5, 5, 5.5), 2);", {-1, 1, 1.5}},
        {"matrices go by rows",
         "float2x2 m = {1, 2, 3, 4}; diffuse = float3(mul(m, float2(1, 0)), m[0].y);",
         {1, 3, 2}},
        {"a vector on the left", "diffuse.xy = mul(float2(1, 0), float2x2(1, 2, 3, 4));", {1, 2, 0}},
        {"a row is set",
         "float3x3 m; m[1] = float3(1, 2, 3); m[2] = 1; diffuse = mul(m, float3(0, 0, 2));",
         {0, 6, 2}},
        {"compound assignment", "int i = 3; i *= 1.5; diffuse += i; diffuse.y--;", {4, 3, 4}},
        {"chained assignment", "float3 a; diffuse = a = 5;", {5, 5, 5}},
        {"vectors are compared",
         "float3 v = float3(1, 2, 3); diffuse = (v < 2) + 2 * (v >= 3) + 4 * (v == 2);",
         {1, 4, 2}},
        {"a choice for each component", "float3 v = float3(1, 2, 3); diffuse = v > 1 ? v : 7;", {7, 2, 3}},
        {"any and all",
         "float2 v = float2(1, 2); diffuse = float3(any(v > 1), all(v > 1), all(v <= 2));",
         {1, 0, 1}},
        {"loops",
         "[unroll] for (uint i = 0; i < 9; i++) { if (i == 1) continue; if (i > 3) break; diffuse.x += i; }",
         {5, 0, 0}},
        {"while and do", "int n = 0; while (n < 3) n++; do diffuse.y++; while (false); diffuse.x = n;", {3, 1, 0}},
        {"a for that does more",
         "int i; for (i = 1; i < 8; i *= 2, diffuse.y++) { if (i == 2) continue; diffuse.x += i; }",
         {5, 3, 0}},
        {"a for from a property", "for (float x = -_BumpScale; x != 3; x++) diffuse.x++;", {4, 0, 0}},
        {"an open loop is bounded",
         "for (int i = 0; i < _Many; ++i) diffuse.x += 1 / 64.0;",
         {4, 0, 0},
         R"(Properties { _Many ("Many", Float) = 1e9 })"},
        {"a Range bounds a loop",
         "for (int i = 0; i < _N; i++) diffuse.x++; for (float x = 0; x <= _N; x += 2) diffuse.y++;"
         "for (int k = 0; k > -_N; k--) diffuse.z++; diffuse -= float3(1020, 510, 1020);",
         {4, 3, 4},
         R"(Properties { _N ("", Range(1, 1024)) = 1024 })"},
        {"a Range bounds an open loop",
         "int n = 0; while (n < _N) { diffuse.x++; n = n + 1; } for (int i = -_N; i <= _N; i++) diffuse.y++;"
         "int left = _N; while (true) { if (left <= 0) break; left--; diffuse.z++; }"
         "diffuse -= float3(399, 799, 397);",
         {1, 2, 3},
         R"(Properties { _N ("", Range(1, 400)) = 400 })"},
        {"a Range bounds a loop from afar",
         "int n = ceil(2 * _N); diffuse = count(n) - 598;",
         {2, 2, 2},
         R"(Properties { _N ("", Range(1, 300)) = 300 } float count(int n) { float sum; for (int i = 0; i < n; i++) sum++; return sum; })"},
        {"Ranges bound nested loops",
         "for (int i = 0; i < _Few; i++) for (int j = 0; j < _Many; j++) diffuse.x++; diffuse.x -= 1499; diffuse.y = square(_Few);",
         {1, 9, 0},
         R"(Properties { _Few ("", Range(1, 3)) = 3 _Many ("", Range(1, 500)) = 500 }
            float square(int n) { float sum; for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) sum++; return sum; })"},
        {"a loop goes beyond a short slider",
         "for (int i = 0; i < _N; i++) diffuse.x++; diffuse.x -= 199;",
         {1, 0, 0},
         R"(Properties { _N ("", Range(1, 8)) = 200 })"},
        {"an index is clamped",
         "int i = 7; diffuse = table[i];",
         {3, 3, 3},
         "static const float table[] = {1, 2, 3};"},
        {"out parameters",
         "float a; split(2.5, a, diffuse.y); diffuse.x = a;",
         {2, 0.5, 0},
         "void split(float x, out float whole, out float rest) { whole = floor(x); rest = frac(x); }"},
        {"overloads",
         "diffuse = float3(f(1), f(1.0), f(s.normal));",
         {1, 2, 3},
         "float f(int x) { return 1; } float f(float x) { return 2; } float f(float3 x) { return f(1.0) + f(1); }"},
        {"default arguments",
         "diffuse = float3(f(1), f(1, 3), 0);",
         {2, 3, 0},
         "float f(float x, float y = 2) { return x * y; }"},
        {"prototypes",
         "diffuse = f(1);",
         {6, 6, 6},
         "float g(float x); float f(float x) { return 2 * g(x); } static const float K = 3; float g(float x) { return K * x; }"},
        {"a built-in function is added to",
         "diffuse = lerp(float3(0, 2, 4), 4, 0.5) + lerp(1, 3);",
         {4, 5, 6},
         "float lerp(float a, float b) { return lerp(a, b, 0.5); }"},
        {"macros",
         "diffuse = float3(TWICE(TWICE(HALF)), SUM * 2, _CosTime.w);",
         {2, 5, 1},
         "#pragma target 3.0\n#define HALF 0.5 // of one\n#define SUM 1 + 2\n#define TWICE(x) \\\n (2 * (x))"},
        {"constants",
         "diffuse = float3(K, TINT.x, round(UNITY_TWO_PI / PI));",
         {3, 0.5, 2},
         "float K = 3; static const float3 TINT = _Color.rgb / 2;"},
        {"properties declared again",
         "diffuse = float4(_Tint, 1).xyw * _Steps;",
         {2, 0, 2},
         R"(Properties { _Tint ("", Color) = (1, 0, 0, 0) _Steps ("", Float) = 2.5 } fixed3 _Tint; uniform int _Steps;)"},
        {"a texture's default",
         "diffuse = tex2D(_Mask, s.uv);",
         {1, 0, 0},
         R"(Properties { _Mask ("Mask", 2D) = "red" {} } sampler2D _Mask;)"},
        {"a texture as an argument",
         "diffuse = twice(_Mask) + twice(_MainTex);",
         {4, 2, 2},
         R"(Properties { _Mask ("Mask", 2D) = "red" {} } float3 read(float2 uv, sampler2D t) { return tex2D(t, uv); }
            float3 twice(sampler2D map) { return 2 * read(0, map); })"},
        {"URP's macros",
         "diffuse = UnpackNormal(SAMPLE_TEXTURE2D(_BumpMap, sampler_BumpMap, s.uv));",
         {0, 0, 1},
         "TEXTURE2D(_BumpMap); SAMPLER(sampler_BumpMap); CBUFFER_START(M) float _BumpScale; CBUFFER_END"},
        {"helpers",
         "float a, b; sincos(0, a, b); diffuse = float3(mad(b, 2, a), Luminance(1), determinant(float2x2(1, 2, 3, 4)));",
         {2, 1, -2}},
        {"structs",
         "Pair p = (Pair)0; p.inner.x = 2; Pair q = p; q.texture = 3; diffuse = float3(q.inner.x, q.texture, p.texture);",
         {2, 3, 0},
         "struct Inner { float x; }; struct Pair { Inner inner; half texture; };"},
        {"other languages' words",
         "float distance = distance(1, 4), mix = 1, vec3 = 2, gl_x = 0, a__b = 0; diffuse = float3(distance, lerp(mix, 3, a__b), vec3 + gl_x);",
         {3, 1, 2}},
        {"Glint's own words",
         "diffuse = float3(addLight(1), safePow(2), pow(2.0, cameraPosition));",
         {1, 2, 4},
         R"(Properties { cameraPosition ("", Float) = 2 } float addLight(float main) { return main; } float safePow(float v) { return v; })"},
    };
    return habits;
}

QString randomEffect(quint32 seed)
{
    return withLighting(
        Generator(seed).fill("float input = _A; float3 sample = _V.zyx; int count = 2;\n$s\n$s\n$s\n"
                             "diffuse = 0.5 + 0.5 * sin(0.3 * ($3) + sample + input + count);",
                             3),
        R"(Properties { _A ("A", Float) = 0.71 _V ("V", Vector) = (0.23, 1.57, -0.81, 0.43) }
static const float TABLE[3] = {0.1, -0.4, 0.9};
static const float2x2 TURN = float2x2(0.8, -0.6, 0.6, 0.8);
float mix(float x) { return x > 0 ? 0.5 * x : x; }
void swap(inout float a, inout float b) { float kept = a; a = b; b = kept; })");
}

} // namespace glint::test
