#include "core/shaderlab/shaderlab.h"

#include "core/base/spelling.h"

#include <QRegularExpression>

#include <algorithm>

namespace glint::unity::shaderlab {
namespace {

using language::Scanner;

constexpr int maxNesting = 64;
/// Each SubShader gets a copy of what its Category states, so their number bounds the size of the tree.
constexpr int maxSubShaders = 64;

/// A line break does not end a command, so only its name tells where the next one starts.
bool startsCommand(const QString &word, bool isMember)
{
    static const QStringList commands =
        QString(
            "AlphaTest AlphaToMask BindChannels Blend BlendOp Color ColorMask ColorMaterial Conservative Cull "
            "CustomEditor CustomEditorForRenderPipeline Dependency Fallback Fog GrabPass Lighting LOD Material "
            "Name Offset PackageRequirements SeparateSpecular SetTexture Stencil UsePass ZClip ZTest ZWrite")
            .split(' ');
    static const QStringList members =
        QString("Ref ReadMask WriteMask Comp Pass Fail ZFail CompBack PassBack FailBack ZFailBack CompFront "
                "PassFront FailFront ZFailFront Mode Color Density Range Ambient Diffuse Emission Shininess "
                "Specular Combine ConstantColor Matrix Bind Name")
            .split(' ');
    return (isMember ? members : commands).contains(word, Qt::CaseInsensitive);
}

Scanner scannerAtFirstWord(const QString &file, const QString &text)
{
    Scanner scanner(file, text);
    scanner.skipSpace();
    return scanner;
}

QString readHeading(Scanner &scanner)
{
    if (const Scanner start = scanner; !isWord(scanner.takeName(), "Shader"))
        start.failExpecting("\"Shader\"");
    return language::readQuoted(scanner);
}

void openBrace(Scanner &scanner)
{
    scanner.skipSpace();
    if (scanner.peek() != '{')
        scanner.failExpecting("\"{\"");
    scanner.take();
}

void readDeclaration(Scanner &scanner, QList<Declaration> &declarations)
{
    if (declarations.size() == language::maxProperties)
        scanner.fail(QString("there are more properties than the limit of %1").arg(language::maxProperties));
    const qsizetype from = scanner.position().offset;
    Declaration &declaration = declarations.emplaceBack(Declaration{language::readProperty(scanner)});
    declaration.span = {from, scanner.position().offset};
}

void readDeclarationBlock(Scanner &scanner, QList<Declaration> &declarations)
{
    openBrace(scanner);
    for (scanner.skipSpace(); scanner.peek() != '}'; scanner.skipSpace())
        readDeclaration(scanner, declarations);
    scanner.take();
}

class Parser
{
public:
    Parser(const QString &file, QString text)
        : m_text(std::move(text)), m_scanner(scannerAtFirstWord(file, m_text))
    {
    }

    File shader()
    {
        m_file.at = m_scanner.position();
        m_file.name = readHeading(m_scanner);
        m_isWholeShader = true;
        readBlock({.scope = m_file, .commands = m_file.commands});
        return m_file;
    }

private:
    /// Where the items between a pair of braces go.
    struct Owner
    {
        Scope &scope;
        QList<Command> &commands;       ///< The scope's, or the members of one of its commands.
        QList<Scope> *passes = nullptr; ///< Only directly in a SubShader.
    };

    /// Leaves the scanner at the next token.
    QString takeToken()
    {
        static const QRegularExpression token(R"("[^"]*+"|\[\s*+\w++\s*+\]|[-+]?\.?\d[\w.]*+|\w++|(?s:.))");
        QString taken = m_scanner.take(token);
        m_scanner.skipSpace();
        return taken;
    }

    void readBlock(const Owner &owner)
    {
        if (++m_depth > maxNesting)
            m_scanner.fail(QString("braces are nested deeper than the limit of %1").arg(maxNesting));
        openBrace(m_scanner);
        if (!readItems(owner))
            m_file.unclosedAt = m_scanner.position();
        --m_depth;
    }

    /// Reads up to and including a closing brace. False if the text ends first.
    bool readItems(const Owner &owner)
    {
        bool takesArguments = false;
        for (m_scanner.skipSpace(); !m_scanner.atEnd(); m_scanner.skipSpace()) {
            const Position at = m_scanner.position();
            if (m_scanner.peek() == '}') {
                m_scanner.take();
                return true;
            }
            if (m_scanner.peek() == '{') {
                Command &command =
                    takesArguments ? owner.commands.last() : owner.commands.emplaceBack(Command{.at = at});
                readBlock({.scope = owner.scope, .commands = command.members});
                takesArguments = false;
            } else if (readProgram(owner.scope)) {
                takesArguments = false;
            } else {
                takesArguments = readWord(owner, takesArguments);
            }
        }
        return false;
    }

    /// Says whether the word became part of a command, which may then take further arguments.
    bool readWord(const Owner &owner, bool takesArguments)
    {
        const Position at = m_scanner.position();
        const QString word = takeToken();
        if (readSection(word, at, owner))
            return false;
        if (takesArguments && !startsCommand(word, &owner.commands != &owner.scope.commands))
            owner.commands.last().arguments.append(word);
        else
            owner.commands.append({.name = word, .at = at});
        return true;
    }

    /// Reads the block that follows a word such as Properties or Pass. False for any other word.
    bool readSection(const QString &word, const Position &at, const Owner &owner)
    {
        const bool opens = m_scanner.peek() == '{';
        const bool mayBeFirstProperties = opens && !m_file.propertiesBlock;
        const bool isAtTop = m_isWholeShader && m_depth == 1;
        if (isWord(word, "Properties") && (mayBeFirstProperties || isAtTop))
            readProperties(at);
        else if (mayBeFirstProperties && isAtTop && !didYouMean(word, {"Properties"}).isEmpty())
            reject(m_scanner.place(at), QString(R"(expected "Properties", not "%1")").arg(word));
        else if (opens && isWord(word, "Tags"))
            owner.scope.tags +=
                readTags().mid(0, &owner.commands == &owner.scope.commands ? -1 : 0); // not a GrabPass's
        else if (opens && isWord(word, "Category"))
            readCategory();
        else if (opens && isWord(word, "SubShader"))
            readSubShader(at);
        else if (opens && owner.passes && isWord(word, "Pass"))
            readPass(at, *owner.passes);
        else
            return false;
        return true;
    }

    void readProperties(const Position &at)
    {
        readDeclarationBlock(m_scanner, m_file.properties);
        if (!m_file.propertiesBlock)
            m_file.propertiesBlock = Span{at.offset, m_scanner.position().offset};
    }

    QList<Tag> readTags()
    {
        QList<Tag> tags;
        const auto isAtQuotation = [this] { return m_scanner.peek() == '"'; };
        const auto unquoted = [](QString text) { return text.remove('"'); };
        takeToken();
        while (!m_scanner.atEnd() && m_scanner.peek() != '}') {
            const Position at = m_scanner.position();
            const QString name = takeToken();
            if (m_scanner.peek() != '=')
                continue;
            takeToken();
            if (isAtQuotation())
                tags.append({unquoted(name), unquoted(takeToken()), at});
        }
        m_scanner.take();
        return tags;
    }

    void readCategory()
    {
        const qsizetype first = m_file.subShaders.size();
        Scope category;
        readBlock({.scope = category, .commands = category.commands});
        for (qsizetype index = first; index < m_file.subShaders.size(); ++index) {
            SubShader &subShader = m_file.subShaders[index];
            subShader.tags = category.tags + subShader.tags;
            subShader.commands = category.commands + subShader.commands;
            subShader.programs = category.programs + subShader.programs;
        }
    }

    void readSubShader(const Position &at)
    {
        if (++m_subShaderCount > maxSubShaders)
            m_scanner.fail(QString("there are more SubShaders than the limit of %1").arg(maxSubShaders));
        SubShader subShader{{.at = at}};
        readBlock({.scope = subShader, .commands = subShader.commands, .passes = &subShader.passes});
        m_file.subShaders.append(subShader);
    }

    void readPass(const Position &at, QList<Scope> &passes)
    {
        Scope &pass = passes.emplaceBack(Scope{.at = at});
        readBlock({.scope = pass, .commands = pass.commands});
    }

    /// Unity ends a program at the first closing word, even within a comment.
    bool readProgram(Scope &scope)
    {
        static const QRegularExpression opening(R"((CG|HLSL|GLSL)(PROGRAM|INCLUDE)\b)");
        static const QRegularExpression closing(R"(\bEND(CG|HLSL|GLSL)\b)");
        const Position at = m_scanner.position();
        const QString word = m_scanner.take(opening);
        if (word.isEmpty())
            return false;
        const qsizetype from = m_scanner.position().offset;
        const QRegularExpressionMatch end = closing.matchView(
            m_text, from, QRegularExpression::NormalMatch, QRegularExpression::DontCheckSubjectStringMatchOption);
        m_scanner.take((end.hasMatch() ? end.capturedEnd() : m_text.size()) - from);
        scope.programs.append({.language = word.startsWith("CG")     ? Program::Language::Cg
                                           : word.startsWith("HLSL") ? Program::Language::Hlsl
                                                                     : Program::Language::Glsl,
                               .isInclude = word.endsWith("INCLUDE"),
                               .at = at,
                               .code = {from, end.hasMatch() ? end.capturedStart() : m_text.size()}});
        return true;
    }

    QString m_text;
    Scanner m_scanner;
    File m_file;
    bool m_isWholeShader = false;
    int m_depth = 0;
    int m_subShaderCount = 0;
};

} // namespace

QList<const Scope *> File::scopes() const
{
    QList<const Scope *> all{this};
    for (const SubShader &subShader : subShaders) {
        all.append(&subShader);
        for (const Scope &pass : subShader.passes)
            all.append(&pass);
    }
    return all;
}

QList<Program> File::allPrograms() const
{
    QMap<qsizetype, Program> byOffset;
    for (const Scope *scope : scopes()) {
        for (const Program &program : scope->programs)
            byOffset.insert(program.at.offset, program);
    }
    return byOffset.values();
}

bool isWord(const QString &word, const char *keyword)
{
    return word.compare(QLatin1StringView(keyword), Qt::CaseInsensitive) == 0;
}

File parse(const QString &file, const QString &text)
{
    return Parser(file, text).shader();
}

QList<Declaration> parseProperties(const QString &file, const QString &text)
{
    Scanner scanner = scannerAtFirstWord(file, text);
    QList<Declaration> declarations;
    if (Scanner ahead = scanner; isWord(ahead.takeName(), "Properties")) {
        readDeclarationBlock(ahead, declarations);
    } else {
        for (; !scanner.atEnd(); scanner.skipSpace())
            readDeclaration(scanner, declarations);
    }
    if (declarations.isEmpty())
        scanner.fail("expected a Properties block with at least one property");
    return declarations;
}

QString parseName(const QString &file, const QString &text)
{
    Scanner scanner = scannerAtFirstWord(file, text);
    return readHeading(scanner);
}

bool isWholeShader(const QString &file, const QString &text)
{
    return isWord(scannerAtFirstWord(file, text).takeName(), "Shader");
}

} // namespace glint::unity::shaderlab
