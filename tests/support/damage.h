#pragma once

#include <QByteArray>
#include <QJsonValue>

class QRandomGenerator;

namespace glint::test {

// For fuzzing.

/// Changes a few bytes, most of them near the start, and now and then cuts the end off.
QByteArray withDamagedBytes(QByteArray bytes, QRandomGenerator &random);

/// Replaces one of the values in a tree, at any depth, by something odd.
QJsonValue spoilt(const QJsonValue &value, QRandomGenerator &random);

} // namespace glint::test
