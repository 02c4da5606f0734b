#include "core/models/statements.h"
#include "tests/support/suite.h"

using namespace glint;

class StatementsTest : public QObject
{
    Q_OBJECT

private slots:
    void numbersAreReadAsExportersWriteThem()
    {
        for (const char *word : {"0.5", ".5", "+.5", "0,5", "5e-1", "5.E-001"})
            QCOMPARE(wordAsNumber(word), 0.5);
        QCOMPARE(wordAsNumber(std::string_view("0.25 7").substr(0, 3)), 0.2);
        QCOMPARE(wordAsNumber("-Infinity"), -qInf());
        for (const char *word : {"nan", "-nan", "NaN", "-nan(ind)"})
            QVERIFY2(qIsNaN(wordAsNumber(word).value_or(0)), word);
        for (const char *word : {"", "-", "1e", "1,", "0x10", "1.5f", "1e400", "nanometre.png"})
            QVERIFY2(!wordAsNumber(word), word);
    }
};

GLINT_TEST(StatementsTest)
#include "statements_test.moc"
