#include "core/language/type.h"

#include "core/language/syntax.h"

#include <QHash>

namespace glint::language {

int Type::numberCount() const
{
    int count = isMatrix ? size * size : size;
    if (structure) {
        count = 0;
        for (const auto &member : structure->parts)
            count += member->type.numberCount();
    }
    return count * std::max(length, 1);
}

QString Type::name() const
{
    static const QStringList names{"void", "bool", "int", "uint", "float", "", "sampler2D", "samplerCUBE"};
    if (length > 0)
        return QString("%1[%2]").arg(element().name()).arg(length);
    if (structure)
        return structure->name;
    if (isMatrix)
        return QString("float%1x%1").arg(size);
    return size > 1 ? names[int(base)] + QString::number(size) : names[int(base)];
}

std::optional<Type> builtinType(const QString &name)
{
    static const QHash<QString, Type> types = [] {
        QHash<QString, Type> all{{"void", {}},
                                 {"bool", boolType},
                                 {"int", intType},
                                 {"sampler2D", {Base::Texture}},
                                 {"sampler2D_half", {Base::Texture}},
                                 {"sampler2D_float", {Base::Texture}}};
        for (const QString stem : {"float", "half", "fixed", "real", "min16float"}) {
            all.insert(stem, floatType());
            for (int size = 2; size <= 4; ++size) {
                all.insert(stem + QString::number(size), floatType(size));
                all.insert(stem + QString("%1x%1").arg(size), {Base::Float, size, true});
            }
        }
        return all;
    }();
    const auto found = types.find(name);
    return found == types.end() ? std::nullopt : std::optional(*found);
}

std::optional<Type> unreservedType(const QString &name)
{
    static const QHash<QString, Type> types{{"int2", {Base::Int, 2}},   {"int3", {Base::Int, 3}},
                                            {"int4", {Base::Int, 4}},   {"uint", uintType},
                                            {"uint2", {Base::Uint, 2}}, {"uint3", {Base::Uint, 3}},
                                            {"uint4", {Base::Uint, 4}}, {"samplerCUBE", {Base::Cube}}};
    const auto found = types.find(name);
    return found == types.end() ? std::nullopt : std::optional(*found);
}

} // namespace glint::language
