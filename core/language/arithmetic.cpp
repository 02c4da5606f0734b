#include "core/language/arithmetic.h"

#include <algorithm>
#include <cmath>

namespace glint::language {
namespace {

quint32 bitsOf(double integer)
{
    return std::abs(integer) < 1e18 ? quint32(qint64(integer)) : 0;
}

double fromBits(quint32 bits, Base base)
{
    return base == Base::Int ? double(qint32(bits)) : double(bits);
}

bool compare(QStringView symbol, double a, double b)
{
    const bool allowsEqual = symbol.size() > 1;
    switch (symbol[0].unicode()) {
    case '<':
        return a < b || (allowsEqual && a == b);
    case '>':
        return a > b || (allowsEqual && a == b);
    case '=':
        return a == b;
    case '!':
        return a != b;
    case '&':
        return a != 0 && b != 0;
    default:
        return a != 0 || b != 0;
    }
}

quint32 operateOnBits(QChar symbol, quint32 a, quint32 b, Base base)
{
    switch (symbol.unicode()) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '&':
        return a & b;
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '<':
        return a << (b % 32);
    default:
        return base == Base::Int ? quint32(qint32(a) >> (b % 32)) : a >> (b % 32);
    }
}

} // namespace

double operate(QStringView symbol, double a, double b, Base result)
{
    if (result == Base::Bool)
        return compare(symbol, a, b);
    if (symbol == '/')
        return result == Base::Float ? a / b : std::trunc(a / b);
    if (symbol == '%')
        return std::fmod(a, b);
    if (result != Base::Float)
        return fromBits(operateOnBits(symbol[0], bitsOf(a), bitsOf(b), result), result);
    if (symbol == '*')
        return a * b;
    return symbol == '+' ? a + b : a - b;
}

double castNumber(double number, Base from, Base to)
{
    if (to == Base::Bool)
        return number != 0;
    if (to == Base::Float)
        return number;
    if (from != Base::Float)
        return fromBits(bitsOf(number), to);
    return to == Base::Int ? std::clamp<double>(std::trunc(number), -INT_MAX, INT_MAX)
                           : std::clamp<double>(std::trunc(number), 0, UINT_MAX);
}

} // namespace glint::language
