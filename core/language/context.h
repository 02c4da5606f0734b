#pragma once

#include "core/language/checker.h"

namespace glint::language {

/// What the parts of the checker share: the names in sight, and where to send complaints.
class Context
{
public:
    Context(const Module &module, CheckOptions options);

    const CheckOptions &options() const { return m_options; }
    bool isHlsl() const { return m_module.flavor == Flavor::Hlsl; }
    const Scope &globals() const { return m_scopes.first(); }

    void enterScope() { m_scopes.emplaceBack(); }
    void leaveScope() { m_scopes.removeLast(); }
    qsizetype depth() const { return m_scopes.size(); }
    void leaveScopesBeyond(qsizetype depth) { m_scopes.resize(depth); }
    void declare(const Declaration &declaration);
    /// From the innermost scope that has the name.
    QList<const Declaration *> find(const QString &name) const;
    /// Nothing for a struct, or for a name that is no type.
    std::optional<Type> plainTypeNamed(const QString &name) const;
    Type typeNamed(const QString &name, const Position &at) const;

    /// One of the library's functions that take textures, made for these.
    const Declaration &instanceOf(const Declaration &function, const QList<const Declaration *> &textures,
                                  const Position &call) const;
    /// A function that makes a struct of its members' values.
    const Declaration &makerOf(const Declaration &structure) const;
    /// Hands over all that instanceOf() and makerOf() have made.
    Declarations takeInstances() { return std::exchange(m_instances, {}); }

    void skipIfDoubtful(const QString &name) const { m_module.mistakes.skipIfDoubtful(name); }
    [[noreturn]] void fail(const Position &at, const QString &cause) const;
    [[noreturn]] void failUnknown(const Position &at, const QString &what, const QString &name) const;

    /// What is being defined, and so cannot be used yet.
    const Declaration *unfinishedVariable = nullptr;
    const Declaration *unfinishedFunction = nullptr;
    /// In Flavor::Hlsl, Glint's library and the user's code may take the same name, and each then sees its own.
    bool isInUsersCode = true;

private:
    QList<const Declaration *> visibleAmong(const QList<const Declaration *> &globals) const;
    QString adviceOn(const QString &unknownName) const;

    const Module &m_module;
    CheckOptions m_options; ///< Its imports have what the module includes, too.
    QList<Scope> m_scopes;
    mutable Declarations m_instances;
    mutable QHash<QList<const Declaration *>, const Declaration *> m_instanceByUse; ///< By textures and function.
};

} // namespace glint::language
