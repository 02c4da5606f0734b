#pragma once

#include "core/language/usage.h"
#include "core/language/writes.h"
#include "core/scene/material.h"
#include "core/shading/effect_code.h"

namespace glint::authoring {

/// An effect's checked code, as if each texture had an image, with what hints need to know of it.
class EffectSurvey
{
public:
    /// Shared with earlier calls for the same text. Null if the effect does not compile that way.
    static std::shared_ptr<const EffectSurvey> of(const Effect &effect);

    explicit EffectSurvey(const Effect &effect);

    const language::Module &module() const { return m_code.module(); }
    Hooks hooks() const { return m_code.hooks(); }
    const language::Declaration *surfaceMember(const QString &name) const { return m_code.standardMember(name); }
    const language::Writes &writes() const { return m_writes; }
    bool isCalled(const language::Declaration &function) const { return m_usage.has(function); }

    /// Visits the effect's own code that a hook reaches.
    void forEachExpression(const std::function<void(const language::Expression &)> &visit) const;

    Place placeOf(const language::Position &at) const { return language::placeOf(module().file, at); }

private:
    EffectCode m_code;
    language::Writes m_writes;
    language::Usage m_usage;
};

} // namespace glint::authoring
