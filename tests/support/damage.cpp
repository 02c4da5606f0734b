#include "tests/support/damage.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>

namespace glint::test {

QByteArray withDamagedBytes(QByteArray bytes, QRandomGenerator &random)
{
    for (int count = 1 + random.bounded(4); count > 0; --count) {
        const qsizetype reach = random.bounded(2) == 0 ? bytes.size() : std::min<qsizetype>(bytes.size(), 160);
        bytes[random.bounded(reach)] = char(std::array{0, 1, 127, 255, random.bounded(256)}[random.bounded(5)]);
    }
    return random.bounded(6) == 0 ? bytes.left(random.bounded(bytes.size())) : bytes;
}

QJsonValue spoilt(const QJsonValue &value, QRandomGenerator &random)
{
    static const QJsonArray oddities = QJsonDocument::fromJson(R"([null, true, -1, 0, 0.5, 2, 99, 3e38, -1e300,
        4294967296, "", "data:", "data:;base64,", "nowhere.bin", [], [1, 2], [1, "2", 3], [1e39, 0, -5], {}])")
                                           .array();
    if (QJsonObject object = value.toObject(); !object.isEmpty() && random.bounded(12) > 0) {
        const QString key = object.keys()[random.bounded(object.size())];
        object[key] = spoilt(object.value(key), random);
        return object;
    }
    if (QJsonArray list = value.toArray(); !list.isEmpty() && random.bounded(12) > 0) {
        const qsizetype place = random.bounded(list.size());
        list[place] = spoilt(list.at(place), random);
        return list;
    }
    return oddities[random.bounded(oddities.size())];
}

} // namespace glint::test
