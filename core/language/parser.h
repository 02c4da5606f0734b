#pragma once

#include "core/language/mistakes.h"
#include "core/language/pass_block.h"
#include "core/language/properties_block.h"
#include "core/language/syntax.h"

namespace glint::language {

/// One source text.
struct Module
{
    QString file;
    QList<DeclaredProperty> properties;
    Declarations declarations;
    QList<PassBlock> passes;
    QList<Mention> includes;
    QList<Mention> undefinedNames;
    Mistakes mistakes;
    Flavor flavor = Flavor::Effect;
};

/// Throws a Rejection that lists the mistakes.
Module parse(const QString &file, const QString &text);

/// Parses preprocessed code of Flavor::Hlsl. What lies in a file of Glint's presets is Glint's own.
Module parseHlsl(const QString &file, const QList<Token> &tokens);

/// As parse(), but where it can, it leaves out what has a mistake and notes that in Module::mistakes. check() then
/// rejects the module, with its own findings added.
Module parseForChecking(const QString &file, const QString &text);

} // namespace glint::language
