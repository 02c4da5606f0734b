#include "core/export/engines/fx.h"
#include "core/language/mirroring.h"
#include "tests/core/language/probe.h"
#include "tests/support/suite.h"

using namespace glint;
using namespace glint::language;

namespace {

/// Of O'Neill's family, as Jarzynski and Olano give it in "Hash Functions for GPU Rendering".
quint32 pcgHash(quint32 v)
{
    const quint32 state = v * 747796405U + 2891336453U;
    const quint32 word = ((state >> ((state >> 28U) + 4U)) ^ state) * 277803737U;
    return (word >> 22U) ^ word;
}

const QString pcgCode =
    "uint pcg(uint v) { uint state = v * 747796405u + 2891336453u;"
    "uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u; return (word >> 22u) ^ word; }"
    "uint3 pcg(uint3 v) { v *= 747796405u; v += 0xAC564B05; v ^= v >> (v >> 28) + 4; v *= 277803737u;"
    "return v >> 22 ^ v; }";

Result<void> compiles(const QString &body, const Dialect &dialect = glslDialect(), const QString &before = {})
{
    return attempt([&] { test::Probe(body + " return a;", before).printed(dialect); });
}

} // namespace

class IntegersTest : public QObject
{
    Q_OBJECT

private slots:
    void aPastedHashWrapsExactly()
    {
        const test::Probe probe("return float4(pcg((uint)a.x), pcg(uint3((int3)a.yzw)));", pcgCode);
        const glm::dvec4 found = probe({4e9, 0, 12345, -1});
        QVERIFY(found == glm::dvec4(pcgHash(4'000'000'000), pcgHash(0), pcgHash(12345), pcgHash(UINT_MAX)));
    }

    void meansWhatHlslMeans()
    {
        const QList<std::pair<QString, glm::dvec4>> cases{
            {"return float4(1 | 2 ^ 7 & 5, ~5, -8 >> 1, 1u << 31);", {7, -6, -4, 2147483648.0}},
            {"return float4(1 << 33, 1 << (int)a.z + 32, 0x7fffffff + (int)a.x, 0u - 1);",
             {2, 8, INT_MIN, UINT_MAX}},
            {"uint x = 7; x <<= 2; x |= 1; x ^= 4; x &= 0x1D; x %= 7; return float4(x, -x, (uint)-a.x, (uint)-1);",
             {4, UINT_MAX - 3, 0, UINT_MAX}},
            {"int2 p = int2(-7, 7.9); return float4(p / 2, p % 4);", {-3, 3, -3, 3}},
            {"int3 p = a; p[(int)a.x] = 9; p.z++; return float4(abs(-p), dot(p, int3(1, 10, 100)));",
             {1, 9, 4, 491}},
            {"uint2 p = uint2(0xffffffff, 0xfffffffe); return float4(p == 0xffffffff, (p < p.x ? p : 1u) & 3);",
             {1, 0, 1, 2}},
            {"return float4(min(uint2(1, 5), 3), mul(float2x2(1, 2, 3, 4), int2(1, 1)));", {1, 3, 3, 7}},
            {"return (uint)3 * 2654435761u % 1000u;", {987, 987, 987, 987}},
            {"uint n = 0; for (uint i = 3; i >= 0; i--) n++; return float4(n, -3000000000, 0, 0);",
             {256, -3e9, 0, 0}},
            // With no other use for unsigned integers, these are ints.
            {"for (uint i = 0; i < 1u; i++) a = float4(i - 1, 1u - 2, 1 / 4000000000u, 0); return a;",
             {-1, -1, 2.5e-10, 0}}};
        for (const auto &[body, expected] : cases)
            QVERIFY2(test::Probe(body)({1, 2, 3, 4}) == expected, qPrintable(body));
    }

    void anEffectKeepsItsOwnNames()
    {
        const test::Probe probe(
            "int2 p; p.x = 0.5; float uint = 3, default = 1; return p.x + ((uint) - 1u) + uint3(1u - 2) + default;",
            "struct int2 { float x; }; float uint3(float x) { return 10 * x; }");
        QVERIFY(probe() == glm::dvec4(-6.5));
    }

    void eachLanguageHasItsOwnSpelling()
    {
        const test::Probe shifted("uint2 p = a.xy; p <<= (int)b.x; return (1 + p.x & p.y) * 2;");
        const QString glsl = shifted.printed(glslDialect());
        QVERIFY2(glsl.contains("uvec2 p = uvec2(max(a.xy, 0.0));\n    p <<= uint(int(b.x)) & 31u;"),
                 qPrintable(glsl));
        QVERIFY2(glsl.contains("((1u + p.x) & p.y) * 2u"), qPrintable(glsl));
        QVERIFY(shifted.printed(hlslDialect()).contains("uint2 p = (uint2)max(a.xy, 0.0);"));
    }

    void refusesAtTheLine()
    {
        VERIFY_PROBLEM(compiles("a.x = a.y & 1;"), "x:3:11: \"&\" takes integers");
        VERIFY_PROBLEM(compiles("a.x = 0x100000000;"), "x:3:7: this number does not fit a uint");
        VERIFY_PROBLEM(compiles("a.xy = (int2)b / int2(1, 0);"), "divides by zero");
        VERIFY_PROBLEM(compiles("a.x = (int)b.x & 1;", engines::fxDialect()),
                       "x:3:16: shader model 3 has no bit operators");
        VERIFY_PROBLEM(compiles("\nuint2 p = b; a.xy = p;", engines::fxDialect()),
                       "x:4:11: shader model 3 has no uint");
        VERIFY_OK(compiles("int2 p = b; for (uint i = 0; i < 2u; i++) a.xy += p % 2;", engines::fxDialect()));
    }

    void integersTellTheWorldFromItsMirrorImage()
    {
        const auto dependsOnAxes = [](const QString &body) {
            const test::Probe probe(body);
            const Declarations &members = shaderLibrary().prelude["Surface"][0]->parts;
            const auto position =
                std::ranges::find(members, "position", [](const auto &one) { return one->name; });
            return language::dependsOnAxes({&probe.function()}, {position->get()});
        };
        QVERIFY(dependsOnAxes("return ((uint2)s.position.yz).y & 1;"));
        QVERIFY(!dependsOnAxes("return ((uint2)s.uv).y & 1;"));
        QVERIFY(dependsOnAxes("return ddx(s.position).x;"));
        QVERIFY(!dependsOnAxes("return length(ddy(s.position));"));
    }

    void aSwitchTakesOneCase()
    {
        const test::Probe probe("float sum = 0; for (int i = 0; i < 2; i++) { switch (a.x) {"
                                "default: sum += 100; break;"
                                "case 1: case TWO: { sum += 1; break; }"
                                "case -3: if (i == 0) break; for (;;) break; sum += 10; break;"
                                "case 4: continue;"
                                "case 5: switch (i) { case 0: break; case 1: return -1; } sum += 7; } sum *= 2; }"
                                "return sum;",
                                "static const int TWO = 2;");
        const QMap<int, double> sums{{0, 600}, {1, 6}, {2, 6}, {-3, 20}, {4, 0}, {5, -1}};
        for (const auto &[selector, sum] : sums.asKeyValueRange())
            QCOMPARE(probe(glm::dvec4(selector)).x, sum);
        VERIFY_OK(compiles("", engines::fxDialect(),
                           "float f(int i) { switch (i) { case 0: return 1; default: return 2; } }"));
        VERIFY_PROBLEM(compiles("switch (1) {\ncase 0: a = 1; case 1: break; }"), "x:4:1: this case would run on");
        VERIFY_PROBLEM(compiles("switch (1) { case 0: break; case 0: break; }"), "already has that case");
        VERIFY_PROBLEM(compiles("switch (1) { case 0: continue; }"), "continue inside a loop");
    }
};

GLINT_TEST(IntegersTest)
#include "integers_test.moc"
