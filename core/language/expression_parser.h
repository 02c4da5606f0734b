#pragma once

#include "core/language/lexer.h"
#include "core/language/syntax.h"

#include <QSet>

namespace glint::language {

/// A cursor over tokens that can read expressions.
class ExpressionParser
{
public:
    ExpressionParser(QString file, QList<Token> tokens, Flavor flavor = Flavor::Effect);

    const Token &peek(qsizetype ahead = 0) const;
    const Token &previous() const;
    const Token &next();
    bool accept(QAnyStringView text);
    void expect(const QString &text);
    QString expectName(const QString &what);

    /// An assignment or anything that binds tighter.
    Expression expression();
    /// An expression, or a list of them in braces.
    Expression initializer();

    [[noreturn]] void fail(const Position &at, const QString &cause) const;
    [[noreturn]] void failExpecting(const QString &what) const;

    /// Counts nesting while it lives, so that no text can overflow the stack of a later pass.
    class Nesting
    {
    public:
        explicit Nesting(ExpressionParser &parser) : m_parser(parser), m_outer(parser.m_depth) { deepen(); }
        ~Nesting() { m_parser.m_depth = m_outer; }
        Q_DISABLE_COPY_MOVE(Nesting)
        void deepen();

    private:
        ExpressionParser &m_parser;
        int m_outer;
    };

protected:
    bool isHlsl() const { return m_flavor == Flavor::Hlsl; }
    /// In HLSL, expressions with commas between them: the last, if the others change nothing.
    Expression sequence();
    /// Notes a struct, or another name for a type.
    void noteType(const QString &name, const QString &meant) { m_types.insert(name, meant); }
    QString typeMeantBy(const QString &name) const { return m_types.value(name, name); }
    /// How many tokens have been read.
    qsizetype progress() const { return m_next; }
    void goBackTo(qsizetype progress) { m_next = progress; }
    /// Notes a name that the text declares, which is then no unreservedType().
    void noteOwnName(const QString &name) { m_ownNames.insert(name); }
    /// Whether the text has any use for unsigned integers but `1u` and a loop's counter. If not, those are read as
    /// ints, which shader model 3 has too.
    bool hasUnsigned() const { return m_hasUnsigned; }
    void setHasUnsigned(bool hasAny) { m_hasUnsigned = hasAny; }

private:
    Expression conditional();
    Expression binary(int lowestPrecedence);
    Expression unary();
    Expression postfix();
    Expression methodCall(Expression owner);
    Expression primary();
    Expression number();
    bool isAtCast() const;
    std::vector<Expression> listUntil(const QString &closer);

    QString m_file;
    QList<Token> m_tokens;
    Flavor m_flavor;
    QHash<QString, QString> m_types;
    qsizetype m_next = 0;
    int m_depth = 0;
    QSet<QString> m_ownNames;
    bool m_hasUnsigned = false;
};

} // namespace glint::language
