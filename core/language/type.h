#pragma once

#include <QString>

#include <optional>

namespace glint::language {

struct Declaration;

enum class Base { Void, Bool, Int, Uint, Float, Struct, Texture, Cube };

/// A bool is never a vector. Matrices are square, and hold floats.
struct Type
{
    Base base = Base::Void;
    int size = 1; ///< A vector's components, or a matrix's rows.
    bool isMatrix = false;
    const Declaration *structure = nullptr;
    int length = 0; ///< Of an array; 0 for a single value.

    /// A bool, a number or a vector.
    bool isPlain() const { return base >= Base::Bool && base <= Base::Float && !isMatrix && length == 0; }
    bool isScalar() const { return isPlain() && size == 1; }
    bool isVector() const { return isPlain() && size > 1; }
    /// An int, a uint, or a vector of them.
    bool isInteger() const { return isPlain() && (base == Base::Int || base == Base::Uint); }
    bool isTexture() const { return base == Base::Texture || base == Base::Cube; }
    Type element() const { return {base, size, isMatrix, structure}; }
    /// How many numbers a value holds.
    int numberCount() const;
    /// As the user spells it.
    QString name() const;
    bool operator==(const Type &) const = default;
};

constexpr Type boolType{Base::Bool};
constexpr Type intType{Base::Int};
constexpr Type uintType{Base::Uint};

constexpr Type floatType(int size = 1)
{
    return {Base::Float, size};
}

/// `half` and `fixed` types are read as full floats: half precision bands a tight highlight.
std::optional<Type> builtinType(const QString &name);

/// `uint`, the integer vectors and `samplerCUBE`: types whose names an effect may give to things of its own.
std::optional<Type> unreservedType(const QString &name);

} // namespace glint::language
