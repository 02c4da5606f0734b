#include "core/language/type.h"

#include "core/language/syntax.h"

#include <QHash>

namespace glint::language {

int Type::numberCount() const
{
    int count = isMatrix ? size * width() : size;
    if (structure) {
        count = 0;
        for (const auto &member : structure->parts)
            count += member->type.numberCount();
    }
    return count * std::max(length, 1);
}

QString Type::name() const
{
    static const QStringList names{"void", "bool",      "int",         "uint",        "float",
                                   "",     "sampler2D", "samplerCUBE", "SamplerState"};
    if (length > 0)
        return QString("%1[%2]").arg(element().name()).arg(length);
    if (structure)
        return structure->name;
    if (isMatrix)
        return QString("float%1x%2").arg(size).arg(width());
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

std::optional<Type> hlslType(const QString &name)
{
    static const QHash<QString, Type> types = [] {
        QHash<QString, Type> all{{"matrix", matrixType(4, 4)}, {"vector", floatType(4)}, {"dword", uintType}};
        const QList<std::pair<QStringList, Base>> stems{
            {{"float", "half", "fixed", "real", "double", "min16float", "min10float"}, Base::Float},
            {{"int", "min16int", "min12int"}, Base::Int},
            {{"uint", "min16uint"}, Base::Uint},
            {{"bool"}, Base::Bool}};
        for (const auto &[words, base] : stems) {
            for (const QString &stem : words) {
                all.insert(stem, {base});
                all.insert(stem + '1', {base});
                for (int size = 2; size <= 4; ++size) {
                    all.insert(stem + QString::number(size), {base == Base::Bool ? Base::Float : base, size});
                    for (int columns = 2; columns <= 4; ++columns)
                        all.insert(stem + QString("%1x%2").arg(size).arg(columns), matrixType(size, columns));
                }
            }
        }
        for (const QString ending : {"", "_half", "_float"}) {
            for (const QString stem :
                 {"sampler1D", "sampler2D", "sampler3D", "Texture2D", "Texture3D", "Texture2DArray", "texture2D"})
                all.insert(stem + ending, {Base::Texture});
            for (const QString stem : {"samplerCUBE", "TextureCube"})
                all.insert(stem + ending, {Base::Cube});
        }
        all.insert({{"sampler", {Base::Texture}}, {"SamplerState", {Base::Sampler}}, {"void", {}}});
        return all;
    }();
    const auto found = types.find(name);
    return found == types.end() ? std::nullopt : std::optional(*found);
}

} // namespace glint::language
