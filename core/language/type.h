#pragma once

#include <QString>

#include <optional>

namespace glint::language {

struct Declaration;

enum class Base { Void, Bool, Int, Uint, Float, Struct, Texture, Cube, Sampler };

/// A bool is never a vector. Matrices hold floats, and an effect's are square.
struct Type
{
    Base base = Base::Void;
    int size = 1; ///< A vector's components, or a matrix's rows.
    bool isMatrix = false;
    const Declaration *structure = nullptr;
    int length = 0;  ///< Of an array; 0 for a single value.
    int columns = 0; ///< Of a matrix that is not square.

    /// A bool, a number or a vector.
    bool isPlain() const { return base >= Base::Bool && base <= Base::Float && !isMatrix && length == 0; }
    bool isScalar() const { return isPlain() && size == 1; }
    bool isVector() const { return isPlain() && size > 1; }
    /// An int, a uint, or a vector of them.
    bool isInteger() const { return isPlain() && (base == Base::Int || base == Base::Uint); }
    /// A texture or a sampler: what only a uniform can be.
    bool isTexture() const { return base >= Base::Texture; }
    bool isOneMatrix() const { return isMatrix && length == 0; }
    /// The numbers in a vector, or in a matrix's row.
    int width() const { return columns > 0 ? columns : size; }
    Type element() const { return {base, size, isMatrix, structure, 0, columns}; }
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

constexpr Type matrixType(int rows, int columns)
{
    return {.base = Base::Float, .size = rows, .isMatrix = true, .columns = rows == columns ? 0 : columns};
}

/// `half` and `fixed` types are read as full floats: half precision bands a tight highlight.
std::optional<Type> builtinType(const QString &name);

/// `uint`, the integer vectors and `samplerCUBE`: types whose names an effect may give to things of its own.
std::optional<Type> unreservedType(const QString &name);

/// The types of both kinds, and the rest of HLSL's. A vector of bools is one of ones and zeros, and any texture
/// that is no cube is flat.
std::optional<Type> hlslType(const QString &name);

} // namespace glint::language
