#include "core/shaderlab/parsed_code.h"

namespace glint::unity {

using language::Declaration;

ParsedCode::ParsedCode(const language::Reach &code, const QStringList &functions)
{
    const QList<language::Token> tokens = code.from(functions);
    for (qsizetype i = 1; i < tokens.size(); ++i) {
        if (tokens[i - 1].text == u".")
            m_members.insert(tokens[i].text);
    }
    m_module = language::parseHlsl({}, tokens);
}

QList<const Declaration *> ParsedCode::named(const QString &name, Declaration::Kind kind) const
{
    QList<const Declaration *> users;
    QList<const Declaration *> librarys;
    for (const auto &declared : m_module.declarations) {
        if (declared->kind == kind && declared->name == name && !declared->isExternal)
            (language::isInLibrary(declared->at) ? librarys : users).append(declared.get());
    }
    return users.isEmpty() ? librarys : users;
}

QList<const Declaration *> ParsedCode::functions(const QString &name) const
{
    return named(name, Declaration::Kind::Function);
}

const Declaration &ParsedCode::function(const QString &name, const language::Position &cause) const
{
    const QList<const Declaration *> found = functions(name);
    if (found.isEmpty())
        reject(language::placeOf({}, cause), QString("there is no function \"%1\"").arg(name));
    return *found.last();
}

const Declaration *ParsedCode::structure(const QString &name) const
{
    return named(name, Declaration::Kind::Struct).value(0);
}

} // namespace glint::unity
