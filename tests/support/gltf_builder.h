#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include <vector>

namespace glint::test {

/// Puts a .gltf together from accessors and the text of its other lists.
class GltfBuilder
{
public:
    /// It starts with a unit square facing +Z: its positions are accessor 0, its UVs 1, its normals 2 and its
    /// indices 3. `@square` in a text stands for the members of a primitive that has them.
    GltfBuilder();

    /// Gives the view's number. `more` holds further members, as JSON without braces.
    int addView(const QByteArray &bytes, const QByteArray &more = {});

    template<class Number>
    static QByteArray bytesOf(const std::vector<Number> &numbers)
    {
        return {reinterpret_cast<const char *>(numbers.data()), qsizetype(numbers.size() * sizeof(Number))};
    }

    template<class Number>
    int addAccessor(const std::vector<Number> &numbers, int width, const QByteArray &more = {})
    {
        constexpr int sized = sizeof(Number) == 1 ? 5120 : sizeof(Number) == 2 ? 5122 : 5124;
        const int type = std::is_floating_point_v<Number> ? 5126 : sized + (std::is_unsigned_v<Number> ? 1 : 0);
        return addAccessor(addView(bytesOf(numbers)), type, int(numbers.size()) / width, width, more);
    }

    /// `view` may be -1 for none.
    int addAccessor(int view, int componentType, int count, int width, const QByteArray &more = {});

    /// `members` is JSON without braces. Unless it has nodes, one node places the first mesh.
    QByteArray text(QByteArray members) const;

private:
    QByteArray m_buffer;
    QJsonArray m_views;
    QJsonArray m_accessors;
};

/// The JSON of a GLB.
QJsonObject jsonOfGlb(const QByteArray &glb);

} // namespace glint::test
