#include "core/language/parser.h"

#include "core/language/open_loop.h"
#include "core/language/recovery.h"
#include "core/language/switches.h"
#include "core/language/variable_parser.h"

namespace glint::language {
namespace {

constexpr qsizetype maxTextLength = 1 << 20;

/// Whether code has a bit operator, or names an unsigned type that is not its own, other than for a loop's
/// counter.
bool needsUnsigned(const QList<Token> &code)
{
    static const QStringList notTypes{"const", "static", "inline", "uniform", "precise", "in",
                                      "out",   "inout",  "return", "else",    "case"};
    QSet<QString> own;
    QSet<QString> used;
    for (qsizetype i = 0; i < code.size(); ++i) {
        if (isBitOperator(code[i].text))
            return true;
        if (unreservedType(code[i].text).value_or(Type()).base != Base::Uint)
            continue;
        const Token before = code.value(i - 1);
        const Token after = code.value(i + 1);
        if (before.kind == Token::Kind::Name && !notTypes.contains(before.text))
            own.insert(code[i].text);
        else if (const bool isCast = before.text == "(" && after.text == ")";
                 (after.kind == Token::Kind::Name || after.text == "(" || isCast)
                 && code.value(i - 2).text != "for")
            used.insert(code[i].text);
    }
    return !own.contains(used);
}

class Parser : public VariableParser
{
public:
    Parser(Module &module, const QList<Token> &code)
        : VariableParser(module.file, code, module.flavor), m_module(module), m_canRecover(bracesMatch(code))
    {
        setHasUnsigned(needsUnsigned(code));
        for (const DeclaredProperty &declared : std::as_const(module.properties))
            noteOwnName(declared.property.name);
    }

    void read()
    {
        while (peek().kind != Token::Kind::End) {
            const size_t count = m_module.declarations.size();
            const bool isSound = passes([&] {
                if (!isHlsl() && isAtPassBlock(*this))
                    m_module.passes.append(readPassBlock(*this));
                else if (!accept(";"))
                    global(m_module.declarations);
            });
            if (!isSound)
                m_module.declarations.resize(count);
        }
    }

private:
    /// Reads one statement or declaration. At a mistake, it notes that, moves on to the next, and gives false.
    bool passes(const std::function<void()> &read)
    {
        const qsizetype start = progress();
        const Result<void> result = attempt(read);
        if (result)
            return true;
        if (!m_canRecover)
            throw Rejection{result.error()};
        m_module.mistakes.add(result.error());
        const Breakdown breakdown{progress() - start, peek().kind == Token::Kind::Name && peek().startsLine
                                                          && result.error().cause.startsWith("expected \";\"")};
        goBackTo(start);
        skipBroken(*this, breakdown, m_module.mistakes);
        return false;
    }

    /// Stands for code that was left out. The checker gives up on it silently, and so knows that its function is
    /// incomplete.
    Statement gapAt(const Position &at)
    {
        const QString name = "$gap";
        m_module.mistakes.doubt(name);
        return {
            .kind = Statement::Kind::Evaluate, .at = at, .value = Expression{Expression::Kind::Name, at, name}};
    }

    void global(Declarations &into)
    {
        const Remarks remarks = peek().remarks;
        if (isHlsl())
            skipHints();
        if (const QList<Mark> marks = readMarks(*this); !marks.isEmpty()) {
            Head marked = head();
            marked.remarks = remarks;
            if (peek(1).text != "(")
                fail(marks[0].at, "only a function can have an attribute here; a property's goes in Properties");
            into.push_back(function(marked));
            into.back()->marks = marks;
            return;
        }
        if (peek(1).text == "(" && (accept("TEXTURECUBE") || accept("UNITY_DECLARE_TEXCUBE"))) {
            expect("(");
            into.push_back(named(Declaration::Kind::Uniform, {remarks, "samplerCUBE"}));
            expect(")");
            return;
        }
        if (accept("struct")) {
            structure(remarks, into);
            return;
        }
        const bool isAlias = isHlsl() && accept("typedef");
        const Head read = head();
        if (isAlias)
            noteType(expectName("a name"), read.typeName);
        else if (peek(1).text == "(")
            into.push_back(function(read));
        else
            globalVariables(read, into);
    }

    void structure(const Remarks &remarks, Declarations &into)
    {
        Declaration &declared = *into.emplace_back(named(Declaration::Kind::Struct, {remarks}));
        noteType(declared.name, declared.name);
        expect("{");
        while (!accept("}")) {
            if (!isHlsl() || !accept(";"))
                variables(Declaration::Kind::Member, head(), declared.parts);
        }
        if (isHlsl() && declared.parts.empty()) // no printed language has an empty struct
            declared.parts.push_back(
                std::make_unique<Declaration>(Declaration::Kind::Member, "unused", "float", declared.at));
        if (isHlsl() && peek().kind == Token::Kind::Name && peek(1).kind != Token::Kind::Name)
            globalVariables({.typeName = declared.name}, into);
        else
            expect(";");
    }

    std::unique_ptr<Declaration> function(const Head &read)
    {
        auto declared = named(Declaration::Kind::Function, read);
        expect("(");
        if (peek(1).text == ")")
            accept("void");
        if (!accept(")")) {
            do
                declared->parts.push_back(variable(Declaration::Kind::Parameter, head()));
            while (accept(","));
            expect(")");
        }
        if (isHlsl())
            semantic(*declared);
        declared->isExternal = accept(";");
        if (!declared->isExternal) {
            expect("{");
            declared->body = restOfBlock();
        }
        return declared;
    }

    std::vector<Statement> restOfBlock()
    {
        std::vector<Statement> statements;
        while (!accept("}")) {
            if (peek().kind == Token::Kind::End)
                failExpecting("\"}\"");
            statement(statements);
        }
        return statements;
    }

    /// What an if or a for governs, with or without braces.
    std::vector<Statement> branch()
    {
        if (accept("{"))
            return restOfBlock();
        std::vector<Statement> statements;
        statement(statements);
        return statements;
    }

    bool isAtDeclaration() const { return peek().kind == Token::Kind::Name && peek(1).kind == Token::Kind::Name; }

    void locals(std::vector<Statement> &into)
    {
        Declarations declared;
        variables(Declaration::Kind::Local, head(), declared);
        for (auto &local : declared)
            into.push_back({Statement::Kind::Declare, local->at, local->remarks, std::move(local)});
    }

    void choice(Statement &made)
    {
        made.kind = Statement::Kind::If;
        made.value = bracketed();
        made.body = branch();
        if (accept("else"))
            made.otherwise = branch();
    }

    /// Expressions with commas between them, up to a closer.
    std::vector<Expression> actionsUntil(const QString &closer)
    {
        std::vector<Expression> actions;
        if (peek().text != closer) {
            do
                actions.push_back(expression());
            while (accept(","));
        }
        expect(closer);
        return actions;
    }

    void forHeader(OpenLoop &loop)
    {
        expect("(");
        if (isAtDeclaration()) {
            locals(loop.start);
        } else {
            for (Expression &action : actionsUntil(";"))
                loop.start.push_back(
                    {.kind = Statement::Kind::Evaluate, .at = action.at, .value = std::move(action)});
        }
        if (peek().text != ";")
            loop.condition = sequence();
        expect(";");
        loop.steps = actionsUntil(")");
    }

    Expression bracketed()
    {
        expect("(");
        Expression inside = sequence();
        expect(")");
        return inside;
    }

    Statement loop()
    {
        OpenLoop loop{.at = peek().at};
        const qsizetype failures = m_module.mistakes.failureCount();
        const QString word = next().text;
        if (word == "for")
            forHeader(loop);
        else if (word == "while")
            loop.condition = bracketed();
        loop.body = branch();
        if (word == "do") {
            expect("while");
            loop.condition = bracketed();
            loop.testsFirst = false;
            expect(";");
        }
        if (m_module.mistakes.failureCount() == failures && !loop.canEnd())
            fail(loop.at, endlessLoop);
        if (loop.start.size() != 1 || !loop.start[0].variable || !loop.condition || loop.steps.size() != 1)
            return std::move(loop).counted();
        if (QString &type = loop.start[0].variable->typeName; type == "uint" && !hasUnsigned())
            type = "int";
        return {Statement::Kind::For,
                loop.at,
                {},
                std::move(loop.start[0].variable),
                std::move(loop.condition),
                std::move(loop.steps[0]),
                std::move(loop.body)};
    }

    bool isAtLabel() const { return peek().text == "case" || (peek().text == "default" && peek(1).text == ":"); }

    Switch::Case switchCase(Nesting &nesting)
    {
        Switch::Case made{.at = peek().at};
        if (!isAtLabel())
            failExpecting("case or default");
        while (isAtLabel()) {
            nesting.deepen();
            if (next().text == "case")
                made.labels.push_back(expression());
            else
                made.isDefault = true;
            expect(":");
        }
        const qsizetype failures = m_module.mistakes.failureCount();
        while (!isAtLabel() && peek().text != "}" && peek().kind != Token::Kind::End)
            statement(made.body);
        if (m_module.mistakes.failureCount() > failures) // its own break may be what was left out
            made.body.push_back({.kind = Statement::Kind::Break, .at = made.at});
        return made;
    }

    Statement switchAsIfs()
    {
        Switch made{next().at, bracketed()};
        expect("{");
        for (Nesting nesting(*this); !accept("}");)
            made.cases.push_back(switchCase(nesting));
        return std::move(made).asIfs(m_module.file);
    }

    /// A statement that ends in a semicolon.
    void simple(Statement &made)
    {
        static const QMap<QString, Statement::Kind> jumps{{"return", Statement::Kind::Return},
                                                          {"break", Statement::Kind::Break},
                                                          {"continue", Statement::Kind::Continue},
                                                          {"discard", Statement::Kind::Discard}};
        made.kind = jumps.contains(peek().text) ? jumps[next().text] : Statement::Kind::Evaluate;
        if (made.kind == Statement::Kind::Evaluate || (made.kind == Statement::Kind::Return && peek().text != ";"))
            made.value = made.kind == Statement::Kind::Return ? sequence() : expression();
        if (made.kind != Statement::Kind::Evaluate || !isHlsl() || peek().text != ",")
            expect(";");
        made.remarks.after = previous().remarks.after;
    }

    /// [unroll], [branch] and the like say nothing about the result.
    void skipHints()
    {
        while (accept("[")) {
            expression();
            expect("]");
        }
    }

    void statement(std::vector<Statement> &into)
    {
        const Position at = peek().at;
        if (!passes([&] { soundStatement(into); }))
            into.push_back(gapAt(at));
    }

    void soundStatement(std::vector<Statement> &into)
    {
        const Nesting nesting(*this);
        Statement made{.at = peek().at, .remarks = peek().remarks};
        made.remarks.after.clear();
        skipHints();
        const QString word = peek().text;
        if (accept(";"))
            return;
        if (accept("{")) {
            made.body = restOfBlock();
        } else if (accept("if")) {
            choice(made);
        } else if (word == "for" || word == "while" || word == "do" || word == "switch") {
            const Remarks remarks = made.remarks;
            made = word == "switch" ? switchAsIfs() : loop();
            made.remarks = remarks;
        } else if (word != "return" && isAtDeclaration()) {
            locals(into);
            return;
        } else {
            simple(made);
        }
        into.push_back(std::move(made));
        if (isHlsl() && accept(","))
            soundStatement(into);
    }

    Module &m_module;
    bool m_canRecover;
};

} // namespace

Module parseForChecking(const QString &file, const QString &text)
{
    if (text.size() > maxTextLength)
        reject({file}, "an effect may hold at most a million characters");
    Tokens tokens = tokenize(file, text);
    Module module{file, std::move(tokens.properties)};
    module.includes = std::move(tokens.includes);
    module.undefinedNames = std::move(tokens.undefinedNames);
    Parser(module, tokens.code).read();
    return module;
}

Module parseHlsl(const QString &file, const QList<Token> &tokens)
{
    Module module{.file = file, .flavor = Flavor::Hlsl};
    Parser(module, tokens).read();
    module.mistakes.rejectIfAny();
    return module;
}

Module parse(const QString &file, const QString &text)
{
    Module module = parseForChecking(file, text);
    module.mistakes.rejectIfAny();
    return module;
}

} // namespace glint::language
