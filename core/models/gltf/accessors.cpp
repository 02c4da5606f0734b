#include "core/models/gltf/accessors.h"

#include <QtEndian>

#include <algorithm>

namespace glint::gltf {
namespace {

/// Calls `use` with a zero of the C++ type that a componentType stands for.
template<class Use>
auto withComponentType(const Element &componentType, const Use &use)
{
    switch (componentType.whole()) {
    case 5120: // NOLINT(bugprone-branch-clone): the branches differ in their types
        return use(qint8());
    case 5121:
        return use(quint8());
    case 5122:
        return use(qint16());
    case 5123:
        return use(quint16());
    case 5125:
        return use(quint32());
    case 5126:
        return use(float());
    default:
        componentType.fail("glTF has no such type of number");
    }
}

/// `holder` has a "bufferView" and may have a "byteOffset".
template<class Number>
std::vector<Number> readDense(File &file, const Element &holder, const Element &componentType, qint64 count,
                              size_t width, Chosen chosen = {})
{
    const QByteArrayView bytes = file.view(holder["bufferView"]);
    const Element statedStride = holder["bufferView"].in("bufferViews")["byteStride"];
    const qint64 start = holder["byteOffset"].whole(0);
    return withComponentType(componentType, [&]<class Stored>(Stored) {
        const auto itemBytes = qint64(width) * qint64(sizeof(Stored));
        const qint64 stride = statedStride.whole(0) == 0 ? itemBytes : statedStride.whole();
        if (stride < itemBytes || stride > 1024)
            statedStride.fail(QString("the stride does not suit items of %1 bytes").arg(itemBytes));
        if (count > 0 && start + stride * (count - 1) + itemBytes > bytes.size())
            holder.fail(QString("the data is cut short: its %1 items do not fit in their buffer view").arg(count));
        const qint64 wanted = chosen.empty() ? count : qint64(chosen.size());
        std::vector<Number> numbers(wanted * width);
        for (qint64 item = 0; item < wanted; ++item) {
            const char *from = bytes.data() + start + (chosen.empty() ? item : chosen[item]) * stride;
            for (size_t i = 0; i < width; ++i) {
                // NOLINTNEXTLINE(bugprone-signed-char-misuse): a signed byte is a number here
                numbers[item * width + i] = Number(qFromLittleEndian<Stored>(from + i * sizeof(Stored)));
            }
        }
        return numbers;
    });
}

void checkIsUnsigned(const Element &componentType)
{
    if (!QList{5121, 5123, 5125}.contains(componentType.whole()))
        componentType.fail("indices must be unsigned whole numbers");
}

template<class Number>
std::vector<Number> readNumbers(File &file, const Element &accessor, size_t width, Chosen chosen = {})
{
    const qint64 count = accessor["count"].whole();
    file.import().checkLimit(count, maxVertices, "vertices");
    std::vector<Number> numbers =
        accessor["bufferView"] ? readDense<Number>(file, accessor, accessor["componentType"], count, width, chosen)
                               : std::vector<Number>((chosen.empty() ? count : chosen.size()) * width);
    const Element sparse = accessor["sparse"];
    if (!sparse)
        return numbers;
    const qint64 changed = sparse["count"].whole();
    checkIsUnsigned(sparse["indices"]["componentType"]);
    const auto places =
        readDense<uint32_t>(file, sparse["indices"], sparse["indices"]["componentType"], changed, 1);
    const auto values = readDense<Number>(file, sparse["values"], accessor["componentType"], changed, width);
    for (size_t i = 0; i < places.size(); ++i) {
        if (places[i] >= count)
            sparse["indices"].fail(QString("this names item %1, but there are only %2").arg(places[i]).arg(count));
        const auto found = std::ranges::equal_range(chosen, places[i]);
        const size_t place = chosen.empty() ? places[i] : found.begin() - chosen.begin();
        if (chosen.empty() || !found.empty())
            std::copy_n(&values[i * width], width, &numbers[place * width]);
    }
    return numbers;
}

} // namespace

size_t widthOf(const Element &accessor, size_t least, size_t most)
{
    static const QMap<QString, size_t> widths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const size_t width = widths.value(accessor["type"].text());
    if (width < least || width > most)
        accessor["type"].fail("expected " + widths.key(least) + (least == most ? "" : " or " + widths.key(most)));
    return width;
}

void normalize(Items &items, const Element &accessor)
{
    const float full = withComponentType(accessor["componentType"], []<class Stored>(Stored) {
        return std::is_integral_v<Stored> ? float(std::numeric_limits<Stored>::max()) : 1;
    });
    if (accessor["normalized"].asSwitch() != true || full == 1)
        return;
    for (float &number : items.numbers)
        number = std::max(number / full, -1.0F);
}

Items readItems(File &file, const Element &accessor, size_t leastWidth, size_t mostWidth, Chosen chosen)
{
    const size_t width = widthOf(accessor, leastWidth, mostWidth);
    Items items{width, readNumbers<float>(file, accessor, width, chosen)};
    normalize(items, accessor);
    return items;
}

std::vector<uint32_t> readIndices(File &file, const Element &accessor)
{
    checkIsUnsigned(accessor["componentType"]);
    return readNumbers<uint32_t>(file, accessor, widthOf(accessor, 1, 1));
}

} // namespace glint::gltf
