#include "core/language/preprocessor.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace glint;
using namespace glint::language;

namespace {

Result<QString> preprocessed(const QString &text)
{
    return attempt([&] {
        Preprocessor preprocessor("a", Flavor::Hlsl, {}, {.include = [](const QString &, const Position &) {}});
        preprocessor.read({"a", text, {.file = "a"}});
        QStringList words;
        for (const Token &token : preprocessor.tokens())
            words.append(token.kind == Token::Kind::End ? QString() : token.written());
        return words.join(' ').trimmed();
    });
}

} // namespace

class PreprocessorTest : public QObject
{
    Q_OBJECT

private slots:
    void expandsAsCDoes_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        QTest::newRow("pasting") << "#define ST(n) n##_ST.xy\nST(_Map)" << "_Map_ST . xy";
        QTest::newRow("no expansion beside ##") << "#define A 1\n#define P(x) x##2 x\nP(A)" << "A2 1";
        QTest::newRow("an empty argument") << "#define P(a, b) a##b\nP(,x) P(y,)" << "x y";
        QTest::newRow("rescanning") << "#define F(x) x+1\n#define G F\nG(2)" << "2 + 1";
        QTest::newRow("itself") << "#define A A+B\n#define B A\nA" << "A + A";
        QTest::newRow("no call") << "#define F(x) x\nF;" << "F ;";
        QTest::newRow("brackets hold commas") << "#define F(x) x\nF(g(1, 2))" << "g ( 1 , 2 )";
        QTest::newRow("any number") << "#define F(a, ...) g(__VA_ARGS__, a)\nF(1, 2, 3)" << "g ( 2 , 3 , 1 )";
        QTest::newRow("continued") << "#define A 1 \\\r\n 2\r\nA" << "1 2";
        QTest::newRow("undefined again") << "#define A 1\nA\n#undef A\nA" << "1 A";
        QTest::newRow("conditions")
            << "#define N 3\n#if N > 3 || defined X\na\n#elif (N & 1) && !Y\nb\n#else\nc\n#endif" << "b";
        QTest::newRow("a condition among arguments")
            << "#define F(a, b) b a\nF(1,\n#if 0\n2\n#else\n3\n#endif\n)" << "3 1";
        QTest::newRow("skipped text") << "#if 0\n#if $\n don't \n#endif\n#error no\n#endif\nx" << "x";
        QTest::newRow("a comment in a directive") << "#define A 1 /* one\n */ + 2 // three\nA" << "1 + 2";
    }

    void expandsAsCDoes()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, expected);
        const Result<QString> result = preprocessed(text);
        VERIFY_OK(result);
        QCOMPARE(*result, expected);
    }

    void aMistakeHasItsLine()
    {
        VERIFY_PROBLEM(preprocessed("\n#if 1\n"), "a:2");
        VERIFY_PROBLEM(preprocessed("\n\n#endif"), "a:3");
        VERIFY_PROBLEM(preprocessed("\n#error too old"), "too old");
        VERIFY_PROBLEM(preprocessed("#define F(a) a\nF(1"), "a:2");
    }

    void growthIsBounded()
    {
        QString text = "#define M0 x x\n";
        for (int i = 1; i < 60; ++i)
            text += QString("#define M%1 M%2 M%2\n").arg(i).arg(i - 1);
        VERIFY_PROBLEM(preprocessed(text + "M59"), "a:61");
        VERIFY_PROBLEM(preprocessed(text.replace("x x", "") + QString("#if M12 1\n#endif\n").repeated(3000)),
                       "too much code");
        VERIFY_PROBLEM(preprocessed("#define F(x) x\n" + QString("F(").repeated(20'000) + QString(20'000, ')')),
                       "a:2");
        VERIFY_PROBLEM(preprocessed("#if " + QString(50'000, '(')), "a:1");
    }

    void anyTextGivesTokensOrAPlace()
    {
        const QStringList pieces =
            QString(
                "\n#define |\n#undef |\n#if |\n#ifdef |\n#elif |\n#else\n|\n#endif\n|\n#include |\n#pragma |\n#|A|B|F(|F(a)|G(a,b)|"
                "a|b|...|__VA_ARGS__|##|#|defined|(|)|,| |\n|\\\n|0|1|-1|1e9|0x7fffffff|/|%|<<|?|:|&&|!|\"|'|/*|*/|//")
                .split('|');
        QRandomGenerator random(17);
        int accepted = 0;
        const int rounds = std::max(qEnvironmentVariableIntValue("GLINT_FUZZ_ROUNDS"), 5000);
        for (int round = 0; round < rounds; ++round) {
            QString text = "#define F(a) a B\n#define G(a, b) a##b F\n";
            for (int count = random.bounded(30); count > 0; --count)
                text += pieces[random.bounded(pieces.size())];
            const Result<QString> result = preprocessed(text);
            accepted += int(result.has_value());
            QVERIFY2(result || result.error().place.line > 0, qPrintable(text));
        }
        QCOMPARE_GT(accepted, rounds / 10);
    }
};

GLINT_TEST(PreprocessorTest)
#include "preprocessor_test.moc"
