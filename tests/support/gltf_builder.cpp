#include "tests/support/gltf_builder.h"

#include <QJsonDocument>
#include <QtEndian>

namespace glint::test {
namespace {

QJsonObject withMembers(QJsonObject object, const QByteArray &members)
{
    QJsonParseError error;
    const QJsonObject more = QJsonDocument::fromJson('{' + members + '}', &error).object();
    if (error.error != QJsonParseError::NoError)
        qFatal("%s in %s", qPrintable(error.errorString()), members.constData());
    for (auto member = more.begin(); member != more.end(); ++member)
        object[member.key()] = member.value();
    return object;
}

} // namespace

GltfBuilder::GltfBuilder()
{
    addAccessor<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, 3, R"("min": [0, 0, 0], "max": [1, 1, 0])");
    addAccessor<float>({0, 1, 1, 1, 1, 0, 0, 0}, 2);
    addAccessor<float>({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 3);
    addAccessor<quint16>({0, 1, 2, 0, 2, 3}, 1);
}

int GltfBuilder::addView(const QByteArray &bytes, const QByteArray &more)
{
    m_buffer.append((4 - m_buffer.size() % 4) % 4, '\0');
    m_views.append(
        withMembers({{"buffer", 0}, {"byteOffset", m_buffer.size()}, {"byteLength", bytes.size()}}, more));
    m_buffer += bytes;
    return int(m_views.size()) - 1;
}

int GltfBuilder::addAccessor(int view, int componentType, int count, int width, const QByteArray &more)
{
    QJsonObject accessor{{"componentType", componentType},
                         {"count", count},
                         {"type", width == 1    ? "SCALAR"
                                  : width == 16 ? "MAT4"
                                                : "VEC" + QString::number(width)}};
    if (view >= 0)
        accessor["bufferView"] = view;
    m_accessors.append(withMembers(accessor, more));
    return int(m_accessors.size()) - 1;
}

QByteArray GltfBuilder::text(QByteArray members) const
{
    members.replace("@square", R"("attributes": {"POSITION": 0, "TEXCOORD_0": 1, "NORMAL": 2}, "indices": 3)");
    const QJsonObject buffer{{"byteLength", m_buffer.size()},
                             {"uri", "data:application/octet-stream;base64," + QString(m_buffer.toBase64())}};
    return QJsonDocument(withMembers({{"asset", QJsonObject{{"version", "2.0"}}},
                                      {"buffers", QJsonArray{buffer}},
                                      {"bufferViews", m_views},
                                      {"accessors", m_accessors},
                                      {"nodes", QJsonArray{QJsonObject{{"mesh", 0}}}}},
                                     members))
        .toJson();
}

QJsonObject jsonOfGlb(const QByteArray &glb)
{
    return QJsonDocument::fromJson(glb.mid(20, qFromLittleEndian<quint32>(glb.data() + 12))).object();
}

} // namespace glint::test
