#pragma once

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
};

/// Throws a Rejection at the first mistake, as all of the front end does.
Module parse(const QString &file, const QString &text);

} // namespace glint::language
