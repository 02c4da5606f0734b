#include "core/language/interpreter.h"
#include "core/shading/effect_code.h"
#include "core/shading/effects.h"
#include "core/shading/technique_builder.h"
#include "tests/support/effect_samples.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace glint;

namespace {

bool isSaidToDepend(const QString &effect)
{
    const ProgramKey key{.effectName = "a.geffect", .effectText = effect, .textures = {{"_MainTex", {}}}};
    return require(buildTechnique(key, {.dialect = language::glslDialect()})).mainPass().traits.dependsOnAxes;
}

/// Writes effects that are mostly of what a mirror leaves alone, so that one slip decides.
class WorldlyEffects
{
public:
    explicit WorldlyEffects(quint32 seed) : m_random(seed) {}

    QString next()
    {
        const QString body = "float f = $f; float3 v = $v; float3 list[2] = {$v, $v};\n$s\n$s\n"
                             "diffuse = float3(f, $f, dot(v, list[1])); specular = 0;";
        return test::withLighting(expand(body, 2), R"(
            void trade(inout float3 a, out float3 b) { b = a; a = 2 * a; }
            float3 either(float x, float3 a, float3 b) { if (x > 0.3) return a; return b; })");
    }

private:
    QString choose(QChar kind, bool isLeaf)
    {
        // In each pair, a mirror keeps the first forms as it keeps what they are made of, and may not the second.
        using Forms = std::pair<QString, QString>;
        static const QMap<QChar, Forms> leaves{
            {'f',
             {"0.7; s.uv.x; l.attenuation; s.normal.y; s.position[1]; abs(s.view.x)", "s.normal.x; s.view.z; $o"}},
            {'v',
             {"s.normal; s.view; s.position; s.tangent; s.bitangent; l.direction; float3(0, 1, 0)",
              "s.albedo; $p"}},
            {'p', {"cross(s.normal, s.view); cross(s.tangent, l.direction)", "s.normal"}},
            {'o', {"dot(s.position, cross(s.normal, s.view))", "s.tangent.x"}}};
        static const QMap<QChar, Forms> branches{
            {'f',
             {"dot($v, $v); length($v); distance($v, $v); ($v).y; ($f + $f); ($f * $f); dot($p, $p); ($o * $o); "
              "cos($o); pow($o, 2); ($f > 0.2 ? $f : $f); max($f, $f); frac($f); ($o / (2 + abs($f)) * $o)",
              "$o; dot($v, $p); ($v).x; ($p).y; floor($o); max($o, 0); pow($o, 3); ($o > 0 ? 1 : 2); exp(sin($o)); "
              "distance($v, $p); dot($v, 1); atan2($o, $f); (int)$o; ($v)[(int)abs(2 * $f)]"}},
            {'v',
             {"($v + $v); ($v * $f); normalize($v); reflect($v, $v); refract($v, $v, 0.6); lerp($v, $v, $f); "
              "cross($v, $p); ($p * $o); sin($v); (-$v); either($f, $v, $v); fmod($v, 0.37); "
              "mul(float3($f, $f, $f), float3x3($v, $v, $v)); mul(transpose(float3x3($v, $v, $v)), s.albedo)",
              "$p; ($v).zyx; abs($v); saturate($v); ($v + $f); ($v * $v); lerp($v, $v, $o); reflect($v, $p); "
              "refract($v, $v, $o); refract($v, $p, 0.6); either($o, $v, $v); mul(float3x3($v, $v, $v), s.albedo)"}},
            {'p', {"cross($v, $v); ($p + $p); ($v * $o); normalize($p)", "$v"}},
            {'o',
             {"dot($v, $p); sin($o); ($o * $f); ($o - $o); sign($o); determinant(float3x3($v, $v, $v))", "$f"}},
            {'s',
             {"f += $f@; v *= $f@; v -= $v@; v.y = $f@; trade(v, list[1])@; list[$f > 0.5 ? 0 : 1] = $v@; "
              "if (f < $f) v = $v@; for (int i = 0@ i < 3@ i++) { f += dot(v, list[0])@ v = $v@ }",
              "f = $o@; v.xz = v.zx@; v.x = f@; list[$o > 0 ? 0 : 1] = v@; if ($o < 0) f = 2@; trade(v, diffuse)@ f = diffuse.x@; "
              "for (int i = 0@ i < 3@ i++) { f = v.y@ v.y = list[0].y@ list[0].y = $o@ }"}}};
        const Forms forms = (isLeaf ? leaves : branches)[kind];
        const QStringList all = (m_random.bounded(25) > 0 ? forms.first : forms.second).split("; ");
        return QString(all[m_random.bounded(all.size())]).replace('@', ';');
    }

    QString expand(const QString &form, int depth)
    {
        QString text;
        for (qsizetype i = 0; i < form.size(); ++i) {
            if (form[i] != '$') {
                text += form[i];
                continue;
            }
            const QChar kind = form[++i];
            text += expand(choose(kind, kind != 's' && m_random.bounded(2) >= depth), depth - 1);
        }
        return text;
    }

    QRandomGenerator m_random;
};

/// The diffuse light of an effect, in a random place of a world that is scaled by `mirror`.
language::Numbers lightInWorld(const EffectCode &code, quint32 seed, const glm::dvec3 &mirror)
{
    static const QStringList vectors{"position", "normal", "view", "tangent", "bitangent", "direction"};
    const language::Declaration &lighting = *code.hooks().lighting;
    QRandomGenerator random(seed);
    std::array<language::Numbers, 4> arguments{{{}, {}, {0, 0, 0}, {0, 0, 0}}};
    for (size_t i = 0; i < 2; ++i) {
        for (const auto &member : lighting.parts[i]->type.structure->parts) {
            for (int axis = 0; axis < member->type.size; ++axis)
                arguments[i].append((random.bounded(2.0) - 1)
                                    * (vectors.contains(member->name) ? mirror[axis] : 1));
        }
    }
    language::run(lighting, arguments, {});
    return arguments[2];
}

bool isSeenToDepend(const QString &effect)
{
    const EffectCode code("a.geffect", effect, ColorSpace::Linear, {});
    const auto areAlike = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    for (quint32 place = 0; place < 8; ++place) {
        for (const glm::dvec3 &mirror : {glm::dvec3(-1, 1, 1), glm::dvec3(1, 1, -1)}) {
            if (!std::ranges::equal(lightInWorld(code, place, glm::dvec3(1)), lightInWorld(code, place, mirror),
                                    areAlike))
                return true;
        }
    }
    return false;
}

class MirroringTest : public QObject
{
    Q_OBJECT

private slots:
    void fewBuiltInEffectsDependOnTheAxes()
    {
        QStringList depending;
        for (const Choice &effect : builtinEffects()) {
            if (isSaidToDepend(builtinEffect(effect.name).text))
                depending.append(effect.name);
        }
        depending.sort();
        depending.sort();
        // Of ggx, only lobes do that are off by default.
        QCOMPARE(depending, (QStringList{"dissolve", "ggx", "hologram", "matcap", "stylised", "water"}));
    }

    void whatASurfaceDoesCounts_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<bool>("depends");
        const auto row = [](const char *body, bool depends) { QTest::newRow(body) << body << depends; };
        row("clip(s.position.y);", false);
        row("clip(s.position.x);", true);
        row("if (s.view.z > 0) discard;", true);
        row("bool isLeft = s.view.x > 0 && cut(s.uv.x);", true);
        row("cut(dot(s.view, s.normal));", false);
        row("cut(s.normal.z);", true);
        row("s.albedo = tex2D(_MainTex, s.uv + s.position.y).rgb;", false);
        row("s.albedo = tex2D(_MainTex, s.position.xz).rgb;", true);
        row("s.albedo = tex2D(_MainTex, s.uv + 0.1 * float2(dot(s.view, s.tangent), dot(s.view, s.bitangent))).rgb;",
            false);
        row("s.albedo = fwidth(s.position);", false);
        row("s.albedo = s.normal;", true);
        row("s.albedo = abs(s.normal);", false);
        row("s.albedo = dot(s.normal, _Wind.xyz);", true);
        row("s.albedo = (s.position - _Wind.xyz).y;", false);
        row("s.normal = normalize(s.normal + s.tangent * s.uv.x);", false);
        row("s.normal = float3(0, 1, 0);", false);
        row("s.normal = float3(0, 0, 1);", true);
        row("s.normal = cross(s.tangent, s.bitangent);", true);
        row("s.uv = s.position.xy;", true);
    }

    void whatASurfaceDoesCounts()
    {
        QFETCH(const QString, body);
        QFETCH(const bool, depends);
        const QString before = R"(Properties { _Wind ("", Vector) = (0, 1, 0, 0) }
            bool cut(float x) { clip(x); return true; }
            void surface(inout Surface s) { )"
                               + body + '}';
        QCOMPARE(isSaidToDepend(test::withLighting("diffuse = 1; specular = 0;", before)), depends);
    }

    void theEnvironmentCounts()
    {
        const QString before = "void environment(Surface s, out float3 d, out float3 r) { d = 1; r = s.view.%1; }";
        QVERIFY(!isSaidToDepend(test::withLighting("diffuse = 1; specular = 0;", before.arg('y'))));
        QVERIFY(isSaidToDepend(test::withLighting("diffuse = 1; specular = 0;", before.arg('z'))));
    }

    void noEffectThatIsClearedChangesInAMirror()
    {
        constexpr int count = 600;
        WorldlyEffects effects(13);
        int cleared = 0;
        int changing = 0;
        for (int i = 0; i < count; ++i) {
            const QString effect = effects.next();
            const bool isSaid = isSaidToDepend(effect);
            const bool isSeen = isSeenToDepend(effect);
            QVERIFY2(isSaid || !isSeen, qPrintable(effect));
            cleared += isSaid ? 0 : 1;
            changing += isSeen ? 1 : 0;
        }
        QCOMPARE_GT(cleared, count / 5);
        QCOMPARE_GT(changing, count / 5);
    }
};

} // namespace

GLINT_TEST(MirroringTest)
#include "mirroring_test.moc"
